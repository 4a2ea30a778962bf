; puzzlemill evolve --rows 11 --cols 20 --surface cylinder --length 3 --foods 217 --population 5000 --generations 30 --sensors all --seed 13
(IfMovingUp
 (IfDangerAhead TurnLeft MoveForward)
 (IfFoodAhead
  (IfDangerRight
   (IfMovingUp
    TurnRight
    (IfMovingUp
     (IfDangerTwoAhead (IfMovingRight TurnLeft TurnLeft) (IfMovingUp TurnRight MoveForward))
     (IfMovingLeft (IfFoodRight TurnLeft TurnLeft) (IfDangerRight MoveForward TurnLeft))))
   (IfDangerLeft (IfMovingDown MoveForward TurnRight) MoveForward))
  (IfDangerRight
   (IfMovingLeft
    (IfDangerLeft TurnRight (IfFoodAhead TurnRight TurnLeft))
    (IfMovingDown MoveForward (IfFoodAhead TurnRight TurnRight)))
   (IfMovingDown (IfDangerAhead TurnRight MoveForward) (IfFoodLeft TurnLeft TurnRight)))))
