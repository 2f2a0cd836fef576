"""The bot, and the contest between students' ratings for it.

    player      the lesson: how the bot chooses
    jobs        what bot.py's flags ask for
    entrants    whose rating is which, and how one is asked to play
    contestant  plays a rating's games, behind the wall
    contest     ranks the ratings over the same seeds
    final       a knock-out between them
"""
