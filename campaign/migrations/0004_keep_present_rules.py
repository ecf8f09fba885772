from django.db import migrations

from campaign.models.kept_rules import keep_present_rules


def keep(apps, schema_editor):
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        keep_present_rules(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_corrections")]

    operations = [migrations.RunPython(keep, migrations.RunPython.noop)]
