"""What a kept game teaches: why you were slow, what to play instead, and whether you improve.

judging/   one game's time, finesse and mistakes. No screen and no file.
history/   all the player's games, summed up. No screen.
drawing/   cards, charts, wells, and the words for keys and for advice
pages/     the menu, the review, the drills and the progress
"""
