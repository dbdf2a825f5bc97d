"""The application: its routes, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles

from passado.web import pages
from passado.web.access import Access
from passado.web.api import (
    balance,
    fights,
    jobs,
    lab,
    library,
    players,
    questions,
    reference,
    seat,
    seating,
    sides,
    solving,
    steps,
)
from passado.web.guard import Guard
from passado.web.house import House
from passado.web.jobs import Jobs
from passado.web.problems import Json, Problem, answer_problems
from passado.web.site import Site

_API = (
    questions.router,
    solving.router,
    reference.router,
    balance.router,
    lab.router,
    fights.router,
    steps.router,
    library.router,
    sides.router,
    players.router,
    seating.router,
    seat.router,
    jobs.router,
)


@cache
def _router() -> APIRouter:
    """Every application in a process has the same routes, since working out their schemas is slow."""
    whole = APIRouter(default_response_class=Json, generate_unique_id_function=lambda route: route.name)
    refused = {"model": Problem, "description": "Refused, with one plain message."}
    for router in _API:
        whole.include_router(router, prefix="/api/v1", responses={"4XX": refused, 507: refused})
    whole.include_router(pages.router, include_in_schema=False)
    return whole


def create_app(house: House | None = None, access: Access | None = None) -> FastAPI:
    house = house or House()
    site = Site(house, access or Access(), Jobs(house))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        site.jobs.close()

    app = FastAPI(
        title="Passado",
        version=version("passado"),
        summary="Melee for tabletop role-playing games: explained rolls, exact odds, solved duels.",
        docs_url=None,  # Both of FastAPI's pages load their scripts from another site.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.site = site
    # Windows may list other types for these, and a browser then refuses them.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(packages=[("passado.web", "static")]))
    app.routes.extend(_router().routes)  # after the files, which are asked for most
    answer_problems(app)
    app.add_middleware(Guard, access=site.access)
    if site.access.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=site.access.origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
            expose_headers=["Location"],
            allow_private_network=True,
        )
    return app
