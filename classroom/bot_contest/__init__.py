"""The contest between students' ratings for the bot, which is in tetris_bots/lesson_bot.py.

    jobs        what bot.py's flags ask for
    entrants    whose rating is which, and how one is asked to play
    contestant  plays a rating's games, behind the wall
    contest     ranks the ratings over the same seeds
    final       a knock-out between them
"""
