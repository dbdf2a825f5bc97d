"""What the routes of one server share."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from passado.web.access import Access
from passado.web.house import House
from passado.web.jobs import Jobs
from passado.web.live import Live


@dataclass(frozen=True)
class Site:
    house: House
    access: Access
    jobs: Jobs
    live: Live = field(default_factory=Live)

    def wind_down(self) -> None:
        """End whatever would keep a request open, so that the server can stop at once."""
        self.jobs.cancel_all()
        self.live.close()


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
