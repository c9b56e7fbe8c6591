"""A draft with one of each thing to correct: a heading, a symbol, a cell and a class."""

DRAFT = """Terrain,Infantry MP,Tank MP,Aerosan,Combat
Clear,1,1,1,No effect
Woods,2,4,3,-1 DRM
Zaimka,1,2,2,-2 DRM
Marsh,3,Q,1,-1 DRM
River hexside,+1,Q,+1,Attacker halved
Road,1,#REF!,1,No effect
"""
ROAD = "line 7, column 3"
NEXT_EDITION = """Terrain\tCombat\tAerosan\tInfantry MP\tTank MP
Clear\tNo effect\t1\t1\t1
Road\tNo effect\t1\t1\t#REF!
Hills\t-1 DRM\t2\t2\tQ
Zaimka\t-2 DRM\t5\t1\t2
Woods\t-1 DRM\t3\t2\t3
"""
