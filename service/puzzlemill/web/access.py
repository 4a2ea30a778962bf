"""Who may use a route: roles, and the one bank that a key may be tied to.

Each route says what it `needs`. `admit` runs before anything else in it, and leaves the request a
store that is confined to its key's bank. Keys are looked up at every request, and never cached.
"""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias, TypeVar

from fastapi import Depends, Query, Request
from fastapi.security.utils import get_authorization_scheme_param

from puzzlemill.core.errors import ForbiddenError
from puzzlemill.core.settings import BankName
from puzzlemill.services import keys
from puzzlemill.services.keys import Key, Role
from puzzlemill.web.store import AsyncStore, TheStore, unauthorized

Need: TypeAlias = Literal["nothing", Role, "owner"]
"""The owner is whoever has the server's token, or a write key for every bank."""

_Endpoint = TypeVar("_Endpoint", bound=Callable[..., object])

NEEDS: dict[object, Need] = {}
"""By a route's function. One that is missing here is the owner's alone, and fails a test."""


def needs(need: Need) -> Callable[[_Endpoint], _Endpoint]:
    """Declares who may use the route that it is written under."""

    def declare(endpoint: _Endpoint) -> _Endpoint:
        NEEDS[endpoint] = need
        return endpoint

    return declare


def need_of(endpoint: object) -> Need:
    return NEEDS.get(endpoint, "owner")


async def admit(request: Request) -> None:
    server: AsyncStore = request.app.state.store
    need = need_of(request.scope["endpoint"])
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    token = token if scheme.lower() == "bearer" else ""
    own_token = server.settings.token
    if own_token and secrets.compare_digest(token.encode(), own_token.encode()):
        return
    if keys.is_like_a_key(token):
        request.state.store = store = await server.for_token(token)
        require(store, need)
        for bank in (request.path_params.get("bank"), *request.query_params.getlist("bank")):
            store.store.require_reach(bank)
    elif need != "nothing":
        await _admit_without_key(request, need, token)


async def _admit_without_key(request: Request, need: Need, token: str) -> None:
    """Only a local program may, and only while there is neither a token nor any key."""
    if request.state.is_guarded or await request.app.state.store.has_keys():
        raise unauthorized(
            "That is neither the server's token nor a key."
            if token
            else "This needs the server's token, or a key."
        )
    if need == "owner":
        raise unauthorized("This needs a key. Make the first with `puzzlemill keys add`.")


def require(store: AsyncStore, need: Need) -> None:
    """For a route that needs more than it declared, for some of its options."""
    if store.key and not _suffices(store.key, need):
        wanted = "a write key for every bank" if need == "owner" else f"the role {need}"
        reach = "" if store.key.bank is None else " for one bank"
        raise ForbiddenError(
            f"This needs {wanted}, and yours is a {store.key.role} key{reach}.", "Authorization"
        )


def _suffices(key: Key, need: Need) -> bool:
    if need == "owner":
        return key.has_role("write") and key.bank is None
    return need == "nothing" or key.has_role(need)


def bank_in_query(description: str) -> object:
    """Annotates a route's optional `bank`. For a bank's key it is never None, but that bank."""

    async def named_bank(
        store: TheStore, bank: Annotated[BankName | None, Query(description=description)] = None
    ) -> str | None:
        return bank or store.store.only_bank

    return Depends(named_bank)
