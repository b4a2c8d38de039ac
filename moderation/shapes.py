from yolonews.core.api.shapes import Shape, optional_text, text


class OptionalReason(Shape):
    reason = optional_text()


class Reason(Shape):
    reason = text()
