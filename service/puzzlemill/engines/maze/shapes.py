"""The bundled shapes. A released one never changes, so that a command stays the same job.

No limb is much thinner than 12, which is two cells when the shape is 15 cells a side.
"""

from puzzlemill.engines.maze.silhouettes import Silhouette, box, mirrored, oval, polygon, stroke

SMALLEST_GOOD_SIDE = 15

SHAPES: dict[str, Silhouette] = {
    "apple": mirrored(oval(33, 56, 29, 33) + oval(37, 78, 19, 21))
    + stroke(11, "50,32 50,14")
    + stroke(14, "56,12 72,7"),
    "bell": mirrored(
        oval(50, 38, 28, 27)
        + polygon("22,38 60,38 60,85 1,85 1,77 17,63")
        + oval(50, 9, 10)
        + oval(50, 87, 13)
    ),
    "boat": polygon("0,73 100,73 82,100 18,100")
    + polygon("46,0 55,0 95,61 46,61")
    + polygon("48,14 48,61 8,61")
    + box(42, 50, 58, 75),
    "butterfly": mirrored(
        polygon("0,8 12,2 28,8 46,36 46,58 20,52 4,36")
        + polygon("46,50 44,72 30,95 14,97 8,84 14,68 30,56")
        + stroke(20, "50,30 50,66")
    ),
    "cat": oval(34, 29, 25, 19)
    + polygon("9,27 10,0 16,0 33,16")
    + polygon("59,27 58,0 52,0 35,16")
    + oval(41, 76, 31, 34)
    + box(20, 85, 70, 100)
    + stroke(13, "65,93 84,91 93,78 91,50"),
    "cloud": oval(42, 38, 25) + oval(70, 46, 19) + stroke(38, "19,66 81,66"),
    "crown": mirrored(polygon("0,16 6,16 27,48 46,6 54,6 54,92 12,92")),
    "duck": oval(33, 24, 20)
    + polygon("0,22 20,17 20,35 0,33")
    + box(26, 30, 47, 60)
    + oval(52, 72, 41, 26)
    + polygon("62,52 100,36 100,48 92,76")
    - oval(30, 21, 4.5),
    "egg": (oval(50, 60, 40, 60) - box(0, 60, 100, 121)) + oval(50, 60, 40),
    "elephant": oval(61, 42, 39, 28)
    + oval(27, 32, 24, 22)
    + stroke(13, "8,34 7,76")
    + box(28, 50, 48, 94)
    + box(72, 50, 94, 94)
    - oval(19, 29, 4.5),
    "fir": mirrored(
        polygon("47,0 53,0 53,30 26,30")
        + polygon("42,24 53,24 53,57 13,57")
        + polygon("33,52 53,52 53,86 0,86")
        + box(39, 80, 53, 100)
    ),
    "fish": oval(39, 50, 39, 28)
    + polygon("62,50 92,20 100,20 93,50 100,80 92,80")
    + polygon("28,27 46,8 57,8 58,30")
    + polygon("34,72 46,90 56,90 56,70")
    - oval(20, 43, 5),
    "flower": mirrored(oval(50, 17, 17) + oval(17, 43, 17) + oval(28, 82, 17) + oval(50, 53, 26)),
    "ghost": mirrored(
        oval(50, 40, 41, 40)
        + polygon("9,40 55,40 55,100 45,100 33,84 20,100 9,100")
        - oval(34, 37, 7, 10)
    ),
    "heart": mirrored(oval(27, 30, 27) + polygon("6,47 48,98 55,98 55,30")),
    "house": mirrored(polygon("47,0 55,0 55,48 0,48 0,44") + box(12, 45, 55, 100))
    + box(70, 7, 84, 35)
    - box(41, 72, 59, 100),
    "leaf": polygon("100,0 98,32 91,56 78,75 58,86 36,86 20,80 14,64 14,42 25,22 44,9 68,2")
    + stroke(13, "30,70 5,95"),
    "moon": oval(54, 50, 50) - oval(86, 44, 37),
    "mushroom": mirrored(
        oval(50, 50, 50, 48)
        - box(0, 56, 100, 100)
        + polygon("36,50 55,50 55,100 28,100")
        - oval(27, 34, 7)
        - oval(50, 20, 7)
    ),
    "pumpkin": mirrored(
        oval(30, 58, 30, 40)
        + oval(50, 58, 26, 41)
        - polygon("21,54 31,36 41,54")
        - polygon("24,67 55,70 55,81 36,80")
    )
    + stroke(14, "50,22 54,5"),
    "rabbit": mirrored(oval(50, 71, 38, 29) + oval(30, 26, 13, 28) - oval(35, 65, 5.5)),
    "rocket": mirrored(
        (oval(50, 52, 25, 54) - box(0, 85, 100, 107))
        + polygon("30,52 8,76 8,100 16,100 36,82")
        + box(41, 80, 55, 94)
        - oval(50, 36, 8.5)
    ),
    "snowman": mirrored(
        oval(50, 75, 33, 26)
        + oval(50, 37, 22, 18)
        + box(34, 0, 55, 20)
        + box(21, 13, 55, 21)
        + stroke(11, "26,66 5,52")
    ),
    "star": mirrored(polygon("45,0 55,0 55,77 50,77 22,100 13,100 25,64 0,40 0,34 36,32")),
    "sun": mirrored(
        oval(50, 50, 29)
        + polygon("50,-5 39,25 39,75 50,105 55,50")
        + polygon("-5,50 25,39 50,50 25,61")
        + stroke(12, "16,16 50,50 16,84")
    ),
    "turtle": mirrored(
        oval(50, 56, 27, 32)
        + oval(50, 13, 13, 14)
        + stroke(16, "30,40 8,26")
        + stroke(16, "32,73 15,92")
        + stroke(10, "50,85 50,97")
    ),
    "umbrella": (oval(50, 50, 50, 48) - box(0, 53, 100, 100))
    + stroke(14, "50,50 50,88 44,93 32,93 26,82"),
    "whale": oval(38, 63, 38, 30)
    + polygon("50,91 72,84 87,68 92,36 77,36 72,52 55,50")
    + polygon("60,10 72,12 82,22 91,12 100,10 100,28 90,42 77,42 64,28")
    - oval(19, 60, 4.5),
}
