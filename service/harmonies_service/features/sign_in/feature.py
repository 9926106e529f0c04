from harmonies_service.accounts.events import AccountAdded, AccountClosed, DataRequested
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.sign_in import claims, identities, routes

FEATURE = Feature(
    "sign_in",
    controllers=[routes.SignInController],
    jobs={claims.Release: claims.release},
    keys={claims.CLAIM: None, claims.BANNED: copied("ban list")},
    hooks={
        AccountAdded: claims.restore,
        AccountClosed: claims.end_all,
        DataRequested: identities.export,
    },
    offers={
        "sign_in": lambda settings: settings.oidc_issuers,
        "ranked_sign_in": lambda settings: settings.ranked_sign_in == "on",
    },
    tags={"identities": "Signing in with Google, Apple or another OpenID provider."},
    examples=routes.EXAMPLES,
)
