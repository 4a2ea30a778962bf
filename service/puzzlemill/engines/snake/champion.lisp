(IfFoodAhead
 MoveForward
 (IfFoodAhead
  MoveForward
  (IfDangerAhead
   (IfDangerRight (Prog2 (IfDangerRight TurnLeft TurnRight) TurnLeft) TurnRight)
   (IfDangerRight
    MoveForward
    (IfFoodAhead
     TurnLeft
     (Prog2
      TurnRight
      (Prog2
       TurnLeft
       (IfDangerAhead
        (IfDangerRight
         (IfDangerLeft
          TurnRight
          (IfDangerAhead
           (Prog2
            (Prog2
             (Prog2 TurnLeft (IfDangerLeft MoveForward (IfDangerRight MoveForward TurnRight)))
             (Prog2
              TurnRight
              (IfFoodAhead (IfDangerAhead TurnLeft MoveForward) (IfFoodAhead TurnLeft TurnLeft))))
            TurnRight)
           MoveForward))
         TurnRight)
        (IfDangerAhead
         (IfDangerAhead TurnRight MoveForward)
         (IfFoodAhead
          (Prog2
           TurnLeft
           (IfFoodAhead
            MoveForward
            (IfFoodAhead
             (IfDangerLeft (IfDangerLeft TurnLeft TurnRight) (Prog2 TurnRight MoveForward))
             (IfDangerRight TurnRight TurnRight))))
          (IfFoodAhead
           (Prog2 (IfFoodAhead TurnRight TurnLeft) MoveForward)
           (IfDangerLeft TurnLeft (IfFoodAhead TurnRight MoveForward)))))))))))))