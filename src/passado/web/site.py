"""What the routes of one server share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from passado.web.access import Access
from passado.web.house import House
from passado.web.jobs import Jobs


@dataclass(frozen=True)
class Site:
    house: House
    access: Access
    jobs: Jobs

    def wind_down(self) -> None:
        """End whatever would keep a request open, so that the server can stop at once."""
        self.jobs.cancel_all()


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
