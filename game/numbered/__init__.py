"""The public deals, 1 to 10000 for each suit count. See docs/commands.md."""

from game.numbered.catalogue import LAST_NUMBER, NoSuchDeal, NumberedDeal, numbered_deal

__all__ = ["LAST_NUMBER", "NoSuchDeal", "NumberedDeal", "numbered_deal"]
