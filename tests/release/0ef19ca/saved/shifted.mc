[M2] (termgrid)
#R B3/S23:T12+3,8
#G 30
#N Glider
#O Richard K. Guy
#C One glider, home again every 1,600 generations.
$$$$$$.......*$.....*.*$
4 0 0 0 1
5 0 0 0 2
......**$
4 0 4 0 0
5 0 5 0 0
6 3 0 6 0
