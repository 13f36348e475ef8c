[M2]
#R LifeHistory
1 0 1 2 3
2 1 0 0 1
3 2 2 0 0
4 3 0 3 0
