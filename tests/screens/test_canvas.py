from tressette_tui.engine import Card
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.cards import CardSize, draw_face
from tressette_tui.screens.draw.palette import Ink


def test_what_lies_partly_outside_the_canvas_is_cut_off_at_its_edge():
    size = CardSize(7, 6)
    whole = Canvas(size.width, False, "off")
    draw_face(whole.grow(size.height), Card("Kd"))
    for x in range(-size.width - 1, 12):
        for y in (-size.height - 1, -2, 0, 4, 9):
            canvas = Canvas(10, False, "off")
            place = canvas.grow(8).part(x, y, *size)
            draw_face(place, Card("Kd"))
            assert [len(row) for row in canvas.rows] == [10] * 8
            for column, row in ((c, r) for c in range(10) for r in range(8)):
                if place.region.contains(column, row):
                    assert canvas.rows[row][column] == whole.rows[row - y][column - x]
                else:
                    assert canvas.rows[row][column][2] is Ink.FELT
            place.text("outside")
            assert [len(row) for row in canvas.rows] == [10] * 8
