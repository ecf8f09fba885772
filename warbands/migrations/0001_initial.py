import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Ledger',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveIntegerField(default=0)),
                ('last_warband', models.PositiveIntegerField(default=0)),
                ('last_warrior', models.PositiveIntegerField(default=0)),
                ('last_battle', models.PositiveIntegerField(default=0)),
                ('last_act', models.PositiveIntegerField(default=0)),
                ('last_entry', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Act',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.TextField()),
                ('summary', models.TextField()),
                ('lines', models.JSONField(default=list)),
                ('battle', models.PositiveIntegerField(null=True)),
                ('owner', models.PositiveIntegerField(null=True)),
                ('undoable', models.BooleanField(default=True)),
                ('needs', models.ManyToManyField(related_name='needed_by', to='warbands.act')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='undone_by', to='warbands.act')),
                ('ledger', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='acts', to='warbands.ledger')),
            ],
        ),
        migrations.CreateModel(
            name='Warband',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('name', models.TextField(default='')),
                ('type', models.TextField(default='')),
                ('paper', models.BooleanField(default=False)),
                ('typed_rating', models.IntegerField(default=0)),
                ('gold', models.IntegerField(default=0)),
                ('shards', models.IntegerField(default=0)),
                ('cp', models.IntegerField(default=0)),
                ('holdings', models.JSONField(default=dict)),
                ('colour', models.PositiveSmallIntegerField(default=0)),
                ('emblem', models.CharField(default='skull', max_length=20)),
                ('ledger', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='warbands', to='warbands.ledger')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Warrior',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('warband', models.PositiveIntegerField()),
                ('name', models.TextField()),
                ('type', models.TextField(default='')),
                ('kind', models.CharField(max_length=10)),
                ('models', models.IntegerField()),
                ('xp', models.IntegerField(default=0)),
                ('profile', models.JSONField(default=dict)),
                ('base_rating', models.IntegerField(null=True)),
                ('holdings', models.JSONField(default=dict)),
                ('ledger', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='warriors', to='warbands.ledger')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('warband', models.PositiveIntegerField()),
                ('warrior', models.PositiveIntegerField(null=True)),
                ('kind', models.CharField(max_length=20)),
                ('amount', models.IntegerField(default=0)),
                ('name', models.TextField(default='')),
                ('data', models.JSONField(default=dict)),
                ('rule', models.TextField()),
                ('text', models.TextField(default='')),
                ('dice', models.JSONField(default=list)),
                ('act', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='warbands.act')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='undone_by', to='warbands.entry')),
                ('ledger', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='warbands.ledger')),
            ],
            options={
                'indexes': [models.Index(fields=['ledger', 'warband', 'number'], name='entries_of_a_warband'), models.Index(fields=['ledger', 'warrior'], name='entries_of_a_warrior')],
                'constraints': [models.UniqueConstraint(fields=('ledger', 'number'), name='entry_number')],
            },
        ),
        migrations.AddIndex(
            model_name='act',
            index=models.Index(fields=['ledger', 'battle', 'number'], name='acts_of_a_battle'),
        ),
        migrations.AddConstraint(
            model_name='act',
            constraint=models.UniqueConstraint(fields=('ledger', 'number'), name='act_number'),
        ),
        migrations.AddConstraint(
            model_name='warband',
            constraint=models.UniqueConstraint(fields=('ledger', 'number'), name='warband_number'),
        ),
        migrations.AddIndex(
            model_name='warrior',
            index=models.Index(condition=models.Q(('models__gt', 0)), fields=['ledger', 'number'], name='living'),
        ),
        migrations.AddConstraint(
            model_name='warrior',
            constraint=models.UniqueConstraint(fields=('ledger', 'number'), name='warrior_number'),
        ),
    ]
