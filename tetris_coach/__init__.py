"""What a kept game teaches: why you were slow, what to play instead, and whether you improve.

judging/   one game's time, finesse and mistakes, and a round's figures. No screen and no file.
history/   all the player's games, summed up. No screen.
drawing/   cards, charts, wells, and the words for keys and for a review's first sentence
pages/     the menu, the reviews, the drills and the progress
training/  puzzles, openers, the strict sprint and fumens, with pages of their own
"""
