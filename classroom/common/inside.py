"""The former name of child_setup."""

from common.child_setup import TRUSTED, Parent, settle_in

__all__ = ["TRUSTED", "Parent", "settle_in"]
