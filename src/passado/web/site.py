"""What the routes of one server share."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from passado.web.access import Access
from passado.web.house import House
from passado.web.jobs import Jobs
from passado.web.live import MOST_VIEWERS, Live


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


async def _viewer(site: TheSite) -> Live:
    if site.live.is_full:
        raise HTTPException(429, f"the limit is {MOST_VIEWERS} viewers at once")
    return site.live


Viewer = Annotated[Live, Depends(_viewer)]
"""For a route that streams. Once it has begun, it can no longer refuse."""
