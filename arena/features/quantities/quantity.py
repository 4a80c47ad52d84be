"""What the four quantities share: a refusal to be mixed."""


class Quantity:
    """It has no arithmetic and no order, and even `==` with another quantity is an error."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Quantity) and type(other) is not type(self):
            raise TypeError(f"{type(self).__name__} cannot be compared with {type(other).__name__}")
        return type(other) is type(self) and vars(self) == vars(other)
