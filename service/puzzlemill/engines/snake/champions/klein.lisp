; puzzlemill evolve --rows 11 --cols 20 --surface klein --length 3 --foods 217 --population 5000 --generations 40 --sensors all --seed 11
(IfMovingDown
 (IfDangerAhead
  TurnLeft
  (IfDangerRight (IfDangerLeft MoveForward MoveForward) (IfFoodAhead MoveForward TurnLeft)))
 (IfDangerRight MoveForward (Prog2 TurnRight MoveForward)))
