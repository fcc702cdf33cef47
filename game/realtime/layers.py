from channels.layers import InMemoryChannelLayer


class InProcessLayer(InMemoryChannelLayer):
    """The embedded mode's layer. Its one reader, the switchboard, lives as long as it does."""

    def __init__(self) -> None:
        super().__init__(capacity=10_000)

    def _clean_expired(self) -> None:
        """Nothing is ever abandoned, and the inherited scan visits every group on every send."""
