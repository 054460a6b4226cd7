package sessions

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

const controls = ":is(a, button:enabled)"

// keepOneStop leaves one control in the Tab order: the focused one, or else the open
// session, or else the first that is drawn.
func (l *List) keepOneStop() {
	list := l.scroller()
	stop := app.Null()
	for _, selector := range []string{":focus", "[aria-current]", "a", controls} {
		if stop = list.Call("querySelector", selector); stop.Truthy() {
			break
		}
	}
	others := list.Call("querySelectorAll", `:is(a, button):not([tabindex="-1"])`)
	for i := range others.Length() {
		others.Index(i).Set("tabIndex", -1)
	}
	if stop.Truthy() {
		stop.Set("tabIndex", 0)
	}
}

func (l *List) onFocusIn(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	l.keepOneStop()
}

func (l *List) onKeyDown(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	if e.Get("altKey").Bool() || e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() {
		return
	}
	height, last := l.rowHeight(), l.total()-1
	page := max(int(l.scroller().Get("clientHeight").Float()/height)-2, 1)
	attribute, _ := dom.Closest(e, "data-row")
	row, err := strconv.Atoi(attribute)
	if l.seeking != nil {
		row = l.seeking.row // a held key outruns the rows
	} else if err != nil {
		row = int(l.scroller().Get("scrollTop").Float() / height)
	}
	switch dom.Key(e) {
	case "ArrowDown":
		l.seek(row+1, 1)
	case "ArrowUp":
		l.seek(row-1, -1)
	case "PageDown":
		l.seek(min(row+page, last), 1)
	case "PageUp":
		l.seek(max(row-page, 0), 1)
	case "Home":
		l.seek(0, 1)
	case "End":
		l.seek(last, -1)
	case "ArrowLeft", "ArrowRight":
		if other := e.Get("target").Get("parentElement").Call("querySelector", ":scope > button:enabled:not(:focus)"); other.Truthy() {
			other.Call("focus")
		}
	default:
		return
	}
	e.PreventDefault()
}

// seeking is a row that is to get the focus once it is drawn. If it has no control,
// the next in the direction of step does.
type seeking struct{ row, step int }

func (l *List) seek(row, step int) {
	for ; row >= 0 && row < l.total(); row += step {
		l.reveal(row)
		drawn := l.scroller().Call("querySelector", `[data-row="`+strconv.Itoa(row)+`"]`)
		if !drawn.Truthy() {
			l.seeking = &seeking{row, step}
			return
		}
		// Of a heading's two buttons, the last is the harmless one.
		if all := drawn.Call("querySelectorAll", controls); all.Length() > 0 {
			all.Index(all.Length()-1).Call("focus", map[string]any{"preventScroll": true})
			break
		}
	}
	l.seeking = nil
}

func (l *List) rowHeight() float64 {
	return max(l.scroller().Get("scrollHeight").Float()/float64(max(l.total(), 1)), 1)
}

// distance is how far the list must scroll to show a row, below its sticky heading.
func (l *List) distance(row int) float64 {
	list, height := l.scroller(), l.rowHeight()
	top := float64(row)*height - list.Get("scrollTop").Float()
	return min(top-height, max(top+height-list.Get("clientHeight").Float(), 0))
}

func (l *List) reveal(row int) { l.scroller().Call("scrollBy", 0, l.distance(row)) }

// followCurrent brings a newly opened session into view, and keeps it there when
// others push it along. It leaves alone a list that the user has scrolled away from it.
func (l *List) followCurrent() {
	row := l.currentRow()
	if row == 0 || l.followed == l.Current && row == l.followedRow || l.scroller().Get("clientHeight").Int() == 0 {
		return
	}
	if away := l.distance(l.followedRow); l.followed != l.Current || away <= 1 && away >= -l.rowHeight() {
		l.reveal(row)
	}
	l.followed, l.followedRow = l.Current, row
}

func (l *List) currentRow() int {
	row := l.From
	for _, p := range l.Projects {
		for i, s := range p.Sessions {
			if s.ID == l.Current {
				return row + 1 + i
			}
		}
		row += 1 + len(p.Sessions)
	}
	return l.CurrentRow
}

// end is the row after the last that is drawn.
func (l *List) end() int {
	row := l.From
	for _, p := range l.Projects {
		row += 1 + len(p.Sessions)
	}
	return row
}

func (l *List) total() int { return max(l.Total, l.end()) }
