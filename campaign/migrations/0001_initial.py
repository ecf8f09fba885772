import campaign.models.doors
import campaign.models.seats
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('warbands', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Attempts',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('count', models.PositiveIntegerField(default=0)),
                ('until', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Definition',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('body', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Install',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret_key', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('slug', models.SlugField(max_length=80, unique=True)),
                ('format', models.CharField(default='btb', max_length=20)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('public', models.BooleanField(default=False)),
                ('joining_open', models.BooleanField(default=True)),
                ('trust_first_report', models.BooleanField(default=False)),
                ('planned_rounds', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('cp_for_playing', models.PositiveSmallIntegerField(default=1)),
                ('cp_for_winning', models.PositiveSmallIntegerField(default=1)),
                ('extra_games_pay', models.BooleanField(default=False)),
                ('rotating_bye', models.BooleanField(default=False)),
                ('objectives', models.BooleanField(default=True)),
                ('edition', models.CharField(default='original', max_length=20)),
                ('house_rules', models.JSONField(default=dict)),
                ('added_scenarios', models.JSONField(null=True)),
                ('table_rows', models.JSONField(default=dict)),
                ('territory_notes', models.JSONField(default=dict)),
                ('ended', models.DateTimeField(null=True)),
                ('winners', models.JSONField(default=list)),
                ('ending', models.TextField(default='')),
                ('ledger', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to='warbands.ledger')),
                ('organisers', models.ManyToManyField(related_name='campaigns', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Battle',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('drawn', 'Drawn'), ('set', 'Set by hand'), ('catch-up', 'Catch-up'), ('extra', 'Extra game'), ('challenge', 'Challenge'), ('tree', 'Campaign battle')], max_length=10)),
                ('scenario', models.CharField(max_length=80)),
                ('name', models.TextField()),
                ('territory', models.TextField(default='')),
                ('selection', models.JSONField(null=True)),
                ('reasons', models.JSONField(default=list)),
                ('state', models.CharField(choices=[('pending', 'To be played'), ('reported', 'Awaiting confirmation'), ('disputed', 'Disputed'), ('confirmed', 'Confirmed'), ('void', 'Void')], default='pending', max_length=10)),
                ('version', models.PositiveIntegerField(default=0)),
                ('played_on', models.DateField(null=True)),
                ('outcome', models.TextField(default='')),
                ('story', models.TextField(default='')),
                ('act', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='confirmed', to='warbands.act')),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='campaign.campaign')),
                ('definition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to='campaign.definition')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Pair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('tree_slug', models.CharField(max_length=80)),
                ('players', models.JSONField()),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pairs', to='campaign.campaign')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Engagement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('depth', models.PositiveSmallIntegerField()),
                ('on_path', models.BooleanField(default=True)),
                ('road', models.JSONField(default=list)),
                ('players', models.JSONField()),
                ('winner', models.CharField(default='', max_length=80)),
                ('holder_kept', models.BooleanField(default=False)),
                ('edition', models.CharField(default='', max_length=20)),
                ('length_die', models.PositiveSmallIntegerField(null=True)),
                ('reserve_dice', models.JSONField(default=dict)),
                ('wagons', models.PositiveSmallIntegerField(default=0)),
                ('wagon_on_paper', models.BooleanField(default=False)),
                ('wagon_claimed', models.PositiveSmallIntegerField(null=True)),
                ('wagons_taken', models.JSONField(default=list)),
                ('battle', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='engagement', to='campaign.battle')),
                ('pair', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='engagements', to='campaign.pair')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('warband', models.PositiveIntegerField(null=True)),
                ('author', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('answers', models.JSONField()),
                ('outcome', models.TextField()),
                ('state', models.CharField(choices=[('open', 'Open'), ('accepted', 'Accepted'), ('replaced', 'Replaced')], default='open', max_length=10)),
                ('dispute', models.TextField(default='')),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='campaign.battle')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('started', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed', models.DateTimeField(null=True)),
                ('carried', models.JSONField(default=list)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='campaign.campaign')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='DrawSheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('entrants', models.JSONField()),
                ('pool', models.JSONField(default=list)),
                ('answers', models.JSONField(default=list)),
                ('waived', models.BooleanField(default=False)),
                ('finale', models.CharField(default='', max_length=80)),
                ('no_bye', models.BooleanField(default=False)),
                ('seed', models.PositiveIntegerField()),
                ('version', models.PositiveIntegerField(default=0)),
                ('round', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sheet', to='campaign.round')),
            ],
        ),
        migrations.AddField(
            model_name='battle',
            name='round',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='campaign.round'),
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('warband', models.PositiveIntegerField()),
                ('cp', models.IntegerField()),
                ('rating', models.IntegerField()),
                ('present', models.BooleanField()),
                ('bye', models.BooleanField(default=False)),
                ('catch_up', models.BooleanField(default=False)),
                ('act', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='warbands.act')),
                ('battle', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='makes_up_for', to='campaign.battle')),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='attendance', to='campaign.round')),
            ],
            options={
                'ordering': ['warband'],
            },
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.CharField(max_length=40)),
                ('subject', models.CharField(default='', max_length=80)),
                ('warband', models.PositiveIntegerField(null=True)),
                ('label', models.TextField(default='')),
                ('state', models.CharField(choices=[('open', 'Open'), ('done', 'Done'), ('shelved', 'Shelved')], default='open', max_length=10)),
                ('version', models.PositiveIntegerField(default=0)),
                ('inputs', models.JSONField(default=dict)),
                ('answers', models.JSONField(default=dict)),
                ('drafts', models.JSONField(default=dict)),
                ('facts', models.JSONField(default=dict)),
                ('act', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='run', to='warbands.act')),
                ('battle', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='campaign.battle')),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='campaign.campaign')),
                ('cause', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='follow_ups', to='warbands.act')),
                ('round', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='campaign.round')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Seal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('wagon', models.PositiveSmallIntegerField()),
                ('revealed', models.BooleanField(default=False)),
                ('keeper', models.CharField(default='', max_length=40)),
                ('engagement', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='seal', to='campaign.engagement')),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('player', models.CharField(max_length=60)),
                ('nonce', models.CharField(default=campaign.models.seats.new_nonce, max_length=40)),
                ('claimed', models.BooleanField(default=False)),
                ('left', models.BooleanField(default=False)),
                ('removed', models.BooleanField(default=False)),
                ('asking', models.JSONField(default=list)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='campaign.campaign')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
                ('warband', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='seat', to='warbands.warband')),
            ],
        ),
        migrations.CreateModel(
            name='Side',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('warband', models.PositiveIntegerField()),
                ('role', models.TextField(default='')),
                ('earns_cp', models.BooleanField(default=True)),
                ('won', models.BooleanField(default=False)),
                ('rating', models.IntegerField(default=0)),
                ('fielded', models.JSONField(null=True)),
                ('battle', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sides', to='campaign.battle')),
                ('round', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sides', to='campaign.round')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('fingerprint', models.CharField(max_length=64)),
                ('result', models.JSONField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='campaign.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='TableEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('author', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('lines', models.JSONField(default=list)),
                ('shift', models.JSONField(default=dict)),
                ('undoes', models.PositiveIntegerField(null=True)),
                ('battle', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='campaign.battle')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='ArmyList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(max_length=80)),
                ('state', models.CharField(choices=[('draft', 'Not in yet'), ('in', 'Handed in'), ('elsewhere', 'Kept elsewhere')], default='draft', max_length=10)),
                ('units', models.JSONField(default=list)),
                ('unit_count', models.PositiveSmallIntegerField(default=0)),
                ('excuse', models.TextField(default='')),
                ('revealed', models.BooleanField(default=False)),
                ('version', models.PositiveIntegerField(default=0)),
                ('engagement', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='lists', to='campaign.engagement')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('engagement', 'side'), name='a_list_a_side')],
            },
        ),
        migrations.CreateModel(
            name='ErrandRun',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('warband', models.PositiveIntegerField()),
                ('errand', models.CharField(max_length=40)),
                ('answers', models.JSONField(default=dict)),
                ('version', models.PositiveIntegerField(default=0)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='errands', to='campaign.campaign')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign', 'warband', 'errand'), name='one_errand_run')],
            },
        ),
        migrations.CreateModel(
            name='HouseScenario',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('slug', models.SlugField(db_index=False)),
                ('body', models.JSONField(null=True)),
                ('draft', models.JSONField(null=True)),
                ('faulty_file', models.TextField(blank=True, default='')),
                ('version', models.PositiveIntegerField(default=0)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='house_scenarios', to='campaign.campaign')),
            ],
            options={
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('campaign', 'number'), name='house_scenario_number'), models.UniqueConstraint(fields=('campaign', 'slug'), name='house_scenario_slug')],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('to', models.CharField(choices=[('play', 'Play'), ('organise', 'Organise')], max_length=10)),
                ('token', models.CharField(default=campaign.models.doors.new_token, max_length=32, unique=True)),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaign.campaign')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('to', 'play')), fields=('campaign',), name='one_join_code')],
            },
        ),
        migrations.AddConstraint(
            model_name='pair',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='pair_number'),
        ),
        migrations.AddConstraint(
            model_name='engagement',
            constraint=models.UniqueConstraint(condition=models.Q(('on_path', True)), fields=('pair', 'depth'), name='one_path_a_pair'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'accepted')), fields=('battle',), name='one_accepted_result'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='round_number'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(condition=models.Q(('closed', None)), fields=('campaign',), name='one_open_round'),
        ),
        migrations.AddIndex(
            model_name='battle',
            index=models.Index(fields=['campaign', 'state'], name='battles_by_state'),
        ),
        migrations.AddConstraint(
            model_name='battle',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='battle_number'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(fields=('round', 'warband'), name='one_attendance_a_round'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.CheckConstraint(condition=models.Q(('catch_up', False), ('act', None), _connector='OR'), name='point_or_catch_up'),
        ),
        migrations.AddIndex(
            model_name='run',
            index=models.Index(fields=['campaign', 'state'], name='runs_by_state'),
        ),
        migrations.AddConstraint(
            model_name='run',
            constraint=models.UniqueConstraint(condition=models.Q(('battle__isnull', False)), fields=('battle', 'warband', 'stage', 'subject'), name='one_run_a_stage'),
        ),
        migrations.AddConstraint(
            model_name='side',
            constraint=models.UniqueConstraint(fields=('battle', 'warband'), name='one_side_a_warband'),
        ),
        migrations.AddConstraint(
            model_name='side',
            constraint=models.UniqueConstraint(condition=models.Q(('round__isnull', False)), fields=('round', 'warband'), name='one_battle_a_round'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_time_key'),
        ),
        migrations.AddConstraint(
            model_name='tableevent',
            constraint=models.UniqueConstraint(fields=('battle', 'number'), name='event_number'),
        ),
        migrations.AddConstraint(
            model_name='tableevent',
            constraint=models.UniqueConstraint(fields=('battle', 'undoes'), name='event_undone_once'),
        ),
    ]
