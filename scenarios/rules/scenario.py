"""A scenario file."""

from pydantic import BaseModel, ConfigDict


class Scenario(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    slug: str
    name: str
    fewest: int = 2
    most: int | None = 2

    def seats(self, warbands: int) -> bool:
        return self.fewest <= warbands <= (self.most or warbands)
