"""The former name of access_limits."""

from common.access_limits import TOO_MUCH

__all__ = ["TOO_MUCH"]
