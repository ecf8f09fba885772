"""One warband of 14 models, 6 heroes and rating 168, saved in the ways that players save one."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from warbands.rules.importers.roster import draft_of, read_roster
from warbands.rules.ruleset import Ruleset

RULES = Ruleset()
ROWS = [
    ["Name", "Type", "Kind", "Count", "XP", "Equipment"],
    ["Captain Jörg", "Mercenary Captain", "hero", 1, 26, "Sword, Dagger, Heavy Armour, Helmet"],
    ["Émile", "Champion", "hero", 1, 10, "Axe, Dagger, Light Armour"],
    ["Rüdiger", "Champion", "hero", 1, 9, "Halberd, Dagger"],
    ["Pip", "Youngblood", "hero", 1, 4, "Spear, Dagger"],
    ["Wim", "Youngblood", "hero", 1, 5, "Club, Dagger"],
    ["Lucky Otto", "Warrior", "hero", 1, 6, "Mace, Dagger, War Horn"],
    ["The Dockers", "Warrior", "henchman", 3, 6, "Dagger, Dagger"],
    ["The Poachers", "Marksman", "henchman", 2, 4, "Long Bow, Dagger"],
    ["The Duellists", "Swordsman", "henchman", 2, 5, "Sword, Dagger"],
    ["The Drummer", "Warrior", "henchman", 1, 2, "Dagger, Dagger"],
]
CLUB_SHEET = """\
The River Rats (Reikland Mercenaries);;;;
;;;;
NAME;Warrior type ;Qty;Exp.;Gear
Heroes;;;;
Captain Jörg;mercenary captain;;26;Sword, Dagger, Heavy armor, Helmet
Émile;champion;;10;Axe, Dagger, Light armor
Rüdiger;champion;;9;Halberd, Dagger
Pip;young blood;;4;Spear, Dagger
Wim;youngblood;;5;Club, Dagger
Lucky Otto;warrior;;6;Mace, Dagger, War Horn
;;;;
Henchmen;;;;
The Dockers;warriors;3;6;2x dagger
The Poachers;marksmen;2;4;longbows, daggers
The Duellists;swordsmen;2;5;Sword and dagger
The Drummer;warrior;1;2;Dagger x2
Total;;14;;
""".replace("\n", "\r\n")


def read(data, rules=RULES, **options):
    return read_roster(draft_of(data), rules, **options)


def said(reading):
    return [(finding.doubt.name, str(finding)) for finding in reading.findings]


def delimited(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def packed(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, extra=""):
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'

    def cell(value, at):
        if isinstance(value, int):
            return f'<c r="{at}"><v>{value}</v></c>'
        return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def sheet(rows):
        body = "".join(
            f'<row r="{n}">{"".join(cell(v, f"{chr(65 + i)}{n}") for i, v in enumerate(row))}</row>'
            for n, row in enumerate(rows, 1)
        )
        return f'<worksheet xmlns="{main}"><sheetData>{body}{extra}</sheetData></worksheet>'

    numbered = list(enumerate(sheets, 1))
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    targets = "".join(
        f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _ in numbered
    )
    book = f'<Relationship Id="r" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    return packed(
        {
            "_rels/.rels": f"{links}{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{office}">'
            f"<sheets>{names}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"{links}{targets}</Relationships>",
            **{f"xl/worksheets/sheet{n}.xml": sheet(sheets[name]) for n, name in numbered},
        }
    )


def ods(rows, extra=""):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    # LibreOffice pads a styled table out to the sheet's edges.
    pad = '<table:table-cell table:number-columns-repeated="1018"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, r))}{pad}</table:table-row>" for r in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{pad}</table:table-row>{extra}'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Roster">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def selection(name, *children, kind="upgrade", number=1, category="", inside="", **attributes):
    more = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
    categories = f'<categories><category name="{category}" primary="true"/></categories>'
    return (
        f'<selection name={quoteattr(name)} type="{kind}" number="{number}"{more}>{inside}'
        f"<selections>{''.join(children)}</selections>{categories if category else ''}</selection>"
    )


def profile(name, figures):
    stats = zip(["M", "WS", "BS", "S", "T", "W", "I", "A", "LD"], figures.split(), strict=True)
    values = "".join(f'<characteristic name="{k}">{v}</characteristic>' for k, v in stats)
    return (
        f'<profile name="{name}" typeName="Model">'
        f"<characteristics>{values}</characteristics></profile>"
    )


def ros(*selections, hired="", rating=None, game="Mordheim", catalogue="Reiklanders (Core)"):
    """As the BSData Mordheim catalogue structures a warband."""
    cost = f'<cost name=" Warband Rating" typeId="wb-rating" value="{rating}.0"/>' if rating else ""
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<roster name="The River Rats" gameSystemName="{game}" battleScribeVersion="2.03" '
        f'xmlns="http://www.battlescribe.net/schema/rosterSchema"><costs>{cost}</costs><forces>'
        '<force name="Hired Swords and Dramatis Personae" catalogueName="Characters">'
        f"<selections>{hired}</selections></force>"
        f'<force name="Warband" catalogueName="{catalogue}">'
        f"<selections>{''.join(selections)}</selections></force></forces></roster>"
    ).encode()


def _built(name, type_name, kind, count, xp, equipment):
    gear = equipment.split(", ")
    gear[gear.index("Dagger")] = "Free Dagger"
    parts = [
        selection("Experience", number=xp),
        selection("Starting Equipment", *map(selection, gear)),
    ]
    if type_name in ("Mercenary Captain", "Champion", "Youngblood"):
        return selection(type_name, *parts, kind="model", category="Heroes", customName=name)
    plural = type_name.replace("man", "men") if "man" in type_name else f"{type_name}s"
    if kind == "hero":
        plural, parts = f"Hero {plural}", [*parts, selection("Promoted")]
    models = selection(plural, kind="model", number=count)
    return selection(plural, models, *parts, kind="unit", category="Henchmen", customName=name)


ROS = ros(
    selection("Grade", selection("Core"), selection("1a"), category="Configuration"),
    *(_built(*row) for row in ROWS[1:]),
    rating=168,
)
