"""Lets a bot think as it does on the screen."""

from time import perf_counter, sleep

from tetris_versus.computer.players import play_until


def wait_until(condition, meanwhile=lambda: sleep(0.01)):
    deadline = perf_counter() + 60
    while not condition():
        assert perf_counter() < deadline
        meanwhile()


def think_until(bot, condition):
    """Do as the page does, but with the round's clock standing still."""

    def think():
        play_until(bot.round, [bot], bot.round.time)
        if bot.is_busy:
            bot.think()
        else:
            sleep(0.001)

    wait_until(condition, think)
