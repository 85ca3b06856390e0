"""Where stock comes from."""

from tripdesk.settings.environment import PRODUCTION, env

TRIPDESK_SUPPLIERS = env.names("TRIPDESK_SUPPLIERS", default=[] if PRODUCTION else ["sandbox", "inventory", "gtfs"])
TRIPDESK_SANDBOX_SEED = env.str("TRIPDESK_SANDBOX_SEED", "tripdesk")
TRIPDESK_SANDBOX_REFUND_SECONDS = env.int("TRIPDESK_SANDBOX_REFUND_SECONDS", 120)
