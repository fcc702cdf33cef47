"""Classic stocks that nearly any choice of chips wins.

They are too rare for a start to shuffle until one comes. `benchmarks.forgiving` found them.
"""

STOCKS = (
    "6694J8KKQ2KTK39538TQ7797T5T6AA5285Q4497QJ62J8J3A",
    "4A32J89647AQQ6KK6T853QJ7A39J28T7275T8695KJQKT495",
    "82T9346KJK6QKJ68TKJ254J557Q59Q763824A87A3AT79Q9T",
)
