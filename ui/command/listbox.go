package command

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// drawnRows is the most rows that a list box draws; about eight are in view.
const drawnRows = 12

// row is what a list box shows of one option.
type row struct {
	// key is what OnPick is given: something that filtering does not shift.
	key           int
	label, detail string
	// current is the word that marks the option in force.
	current string
	danger  bool
}

// listbox is a list whose highlight is moved from a text field, which keeps the
// focus. It draws only the rows near those in view.
type listbox struct {
	app.Compo

	ID        string
	Label     string
	Count     int
	Highlight int
	// Query scrolls the list back to the highlight when it changes.
	Query string
	// Busy says that the highlight cannot be moved for now.
	Busy bool
	// OneLine puts each detail beside its label, as a long list does.
	OneLine bool
	Row     func(i int) row
	OnHover func(i int)
	OnPick  func(key int)

	rows     dom.Rows
	revealed listPlace
	scrolled bool // it may not be at its top
	pointer  [2]float64
}

type listPlace struct {
	highlight, count int
	query            string
	busy             bool
}

func rowID(listID string, i int) string { return listID + "-" + strconv.Itoa(i) }

func (l *listbox) OnInit() {
	l.rows.Count = drawnRows
	l.rows.Include(l.Highlight)
}

func (l *listbox) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	l.revealed = listPlace{l.Highlight, l.Count, l.Query, l.Busy}
	l.pad()
	l.reveal()
}

func (l *listbox) OnUpdate(ctx app.Context) {
	place := listPlace{l.Highlight, l.Count, l.Query, l.Busy}
	moved := place != l.revealed
	if l.revealed = place; moved {
		l.rows.Include(l.Highlight)
	}
	ctx.Defer(func(app.Context) {
		l.pad()
		if moved {
			l.reveal()
		}
	})
}

func (l *listbox) pad() {
	from, to := l.rows.Range(l.Count)
	l.rows.Pad(l.JSValue(), from, l.Count-to)
}

func (l *listbox) reveal() {
	if l.Highlight == 0 && !l.scrolled {
		return // which spares each typed key a forced layout
	}
	l.scrolled = true
	if highlighted := dom.ByID(rowID(l.ID, l.Highlight)); highlighted.Truthy() {
		highlighted.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

func (l *listbox) Render() app.UI {
	from, to := l.rows.Range(l.Count)
	rows := make([]app.UI, 0, to-from+1)
	for i := from; i < to; i++ {
		rows = append(rows, l.draw(i))
	}
	// The field names the highlight as its active descendant, so that row has to
	// exist even when the list has been scrolled far from it, while Busy.
	if l.Highlight < l.Count && (l.Highlight < from || l.Highlight >= to) {
		rows = append(rows, l.draw(l.Highlight).Class("il-away"))
	}
	return app.Div().
		Class("il-rows il-listbox").
		ID(l.ID).
		Role("listbox").
		TabIndex(-1).
		Aria("label", l.Label).
		Aria("busy", dom.Flag(l.Busy)).
		DataSet("long", dom.Flag(l.Count > drawnRows || l.OneLine)).
		OnScroll(l.onScroll).
		OnMouseDown(l.onMouseDown).
		OnMouseMove(l.onMouseMove).
		OnClick(l.onClick).
		Body(rows...)
}

func (l *listbox) draw(i int) app.HTMLDiv {
	r := l.Row(i)
	parts := []app.UI{dom.Text(r.label)}
	if r.detail != "" {
		parts[0] = app.Elem("span").Class("il-item-text").Body(
			app.Elem("span").Class("il-item-label").Body(parts[0]),
			app.Elem("span").Class("il-item-detail").Body(dom.Text(r.detail)),
		)
	}
	if r.current != "" {
		parts = append(parts, app.Elem("span").Class("il-current").Body(icon.Check.UI(), dom.Text(r.current)))
	} else if r.danger {
		parts = append(parts, icon.Warning.UI())
	}
	return app.Div().
		Class("il-item").
		ID(rowID(l.ID, i)).
		Role("option").
		Attr("data-key", strconv.Itoa(r.key)).
		Attr("data-danger", dom.Flag(r.danger)).
		Attr("aria-selected", strconv.FormatBool(i == l.Highlight)).
		Attr("aria-posinset", strconv.Itoa(i+1)).
		Attr("aria-setsize", strconv.Itoa(l.Count)).
		Body(parts...)
}

func (l *listbox) onScroll(ctx app.Context, _ app.Event) {
	l.scrolled = l.JSValue().Get("scrollTop").Float() > 0
	moved := l.rows.Follow(l.JSValue(), l.Count)
	// The highlight stays in view, so that Enter picks nothing unseen.
	first, last := l.inView()
	if i := min(max(l.Highlight, first), last); first <= last && i != l.Highlight && !l.Busy {
		l.hover(i)
	} else if !moved {
		ctx.PreventUpdate()
	}
}

// inView returns the rows whose middles can be seen.
func (l *listbox) inView() (first, last int) {
	list := l.JSValue()
	top := list.Get("scrollTop").Float()
	bottom := top + list.Get("clientHeight").Float()
	if l.Count > drawnRows {
		height := list.Get("scrollHeight").Float() / float64(l.Count)
		return int(top/height + 0.5), min(int(bottom/height-0.5), l.Count-1)
	}
	last = -1
	for i := range l.Count {
		row := list.Get("children").Index(i)
		middle := row.Get("offsetTop").Float() + row.Get("offsetHeight").Float()/2
		if middle < top {
			first = i + 1
		} else if middle <= bottom {
			last = i
		}
	}
	return first, last
}

func (l *listbox) hover(i int) {
	l.revealed.highlight = i // a half-hidden row must not slide away from the pointer
	l.OnHover(i)
}

func (l *listbox) onMouseDown(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	e.PreventDefault() // the focus stays in the field
}

// onMouseMove ignores the moves that browsers make up when a list scrolls under
// a resting pointer.
func (l *listbox) onMouseMove(ctx app.Context, e app.Event) {
	was := l.pointer
	l.pointer = [2]float64{e.Get("clientX").Float(), e.Get("clientY").Float()}
	position, ok := number(e, "aria-posinset")
	if i := position - 1; ok && l.pointer != was && i != l.Highlight && i < l.Count && !l.Busy {
		l.hover(i)
		return
	}
	ctx.PreventUpdate()
}

func (l *listbox) onClick(_ app.Context, e app.Event) {
	if key, ok := number(e, "data-key"); ok {
		dom.FinishGesture()
		l.OnPick(key)
	}
}

func number(e app.Event, attribute string) (int, bool) {
	text, _ := dom.Closest(e, attribute)
	n, err := strconv.Atoi(text)
	return n, err == nil
}
