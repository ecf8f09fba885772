from campaign.chronicle import urls as chronicle
from campaign.printing import urls as printing
from campaign.projector import urls as projector

pages = [*chronicle.pages, *projector.pages, *printing.pages]
