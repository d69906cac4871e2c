[M2] (termgrid)
#R B3/S23:P0,0
#G 1
#N Two blocks and a blinker
#O The termgrid tests
#C A comment of several words.
#C A second one: with a colon.
$$$$$..**...*$..**...*$
4 0 0 0 1
5 0 0 0 2
$$$$....*$*...*$*...*$
4 0 0 4 0
5 0 0 5 0
6 3 6 0 0
