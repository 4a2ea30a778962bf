; puzzlemill evolve --rows 11 --cols 20 --surface plane --length 3 --foods 217 --population 5000 --generations 60 --sensors all --seed 103
(IfDangerAhead
 TurnRight
 (IfDangerLeft
  (IfMovingUp
   (IfFoodRight
    (IfMovingLeft TurnLeft (IfDangerAhead (Prog2 MoveForward TurnLeft) TurnRight))
    (IfDangerRight
     (IfDangerAhead TurnLeft TurnLeft)
     (IfDangerRight (IfDangerAhead TurnRight TurnRight) (IfDangerTwoAhead MoveForward TurnRight))))
   (IfFoodRight MoveForward MoveForward))
  (IfDangerTwoAhead
   (Prog2
    (IfMovingLeft MoveForward TurnLeft)
    (IfMovingDown TurnRight (IfDangerTwoAhead (IfDangerAhead TurnRight TurnLeft) TurnLeft)))
   MoveForward)))
