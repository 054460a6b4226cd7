package conversation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// walk is a trip through earlier messages. Each keeps its edits until a message is sent.
type walk struct {
	// texts starts with the draft, and goes back in time. at is the one on show, and
	// shown is that as it was put there.
	texts []string
	at    int
	shown string
	// sent is texts as they were before any edit.
	sent []string
	// owed counts the steps that wait for the history to load.
	owed    int
	loading bool
}

// away reports whether an earlier message is on show. The walk may be nil.
func (w *walk) away() bool { return w != nil && w.at > 0 }

// draft is what must be kept while text is on show.
func (w *walk) draft(text string) string {
	switch {
	case !w.away():
		return text
	case text == w.shown:
		return w.texts[0]
	}
	return joinDrafts(text, w.texts[0])
}

// onArrow reports whether it took the key, which it leaves to a caret that has a line to go to.
func (c *Composer) onArrow(back bool) bool {
	switch w := c.walk; {
	case w == nil && !back, !c.caretAtEdge(back):
		return false
	case w == nil:
		c.startWalk()
	case w.loading:
		w.owed = max(w.owed+dom.Either(back, 1, -1), 0)
	default:
		c.step(dom.Either(back, 1, -1))
	}
	return true
}

func (c *Composer) startWalk() {
	w, load := &walk{texts: []string{c.draft()}, owed: 1, loading: true}, c.History
	c.walk = w
	var own, loaded []string
	for _, m := range slices.Backward(c.sent) {
		if m.session == c.showing {
			own = append(own, m.text)
		}
	}
	arrive := func(err error) {
		if c.walk != w {
			return
		}
		seen := map[string]bool{"": true}
		for _, text := range dom.Either(load != nil && err == nil, loaded, own) {
			if !seen[text] {
				seen[text], w.texts = true, append(w.texts, text)
			}
		}
		w.sent, w.loading = slices.Clone(w.texts), false
		for i := 1; i < len(w.texts); i++ {
			w.texts[i] = cmp.Or(c.edits[w.texts[i]], w.texts[i])
		}
		c.step(w.owed)
	}
	if load == nil {
		arrive(nil)
		return
	}
	// A message that is on its way may be missing from the history.
	for _, m := range slices.Backward(c.sending) {
		if m.session == c.showing {
			loaded = append(loaded, m.text)
		}
	}
	dom.Background(c.ctx, func() error {
		texts, err := load()
		loaded = append(loaded, texts...)
		return err
	})(arrive)
}

func (c *Composer) step(by int) {
	w := c.walk
	if w.texts[w.at] = c.draft(); w.away() {
		if c.edits == nil {
			c.edits = map[string]string{}
		}
		c.edits[w.sent[w.at]] = c.draft()
	}
	to := min(max(w.at+by, 0), len(w.texts)-1)
	if to == 0 {
		c.walk = nil
	}
	if to == w.at {
		return
	}
	w.at, w.shown = to, w.texts[to]
	c.setDraft(w.shown)
	// The caret goes where the same key will walk on.
	if by > 0 && !c.fitsOneLine(w.shown) {
		c.field().Call("setSelectionRange", 0, 0)
		c.field().Set("scrollTop", 0)
	}
}

// caretAtEdge reports whether the caret is on the draft's first line, or its last.
func (c *Composer) caretAtEdge(first bool) bool {
	field := c.field()
	caret := field.Get("selectionStart").Int()
	if caret != field.Get("selectionEnd").Int() {
		return false
	}
	text := app.Window().Get("Object").Invoke(field.Get("value")) // which counts as the caret does
	if first {
		return caret == 0 || c.fitsOneLine(text.Call("slice", 0, lineEnd(text, caret)).String())
	}
	start := text.Call("slice", 0, caret).String()
	return len(start) == len(c.draft()) || c.fitsOneLine(c.draft()[strings.LastIndexByte(start, '\n')+1:])
}

func lineEnd(text app.Value, caret int) int {
	if end := text.Call("indexOf", "\n", caret).Int(); end >= 0 {
		return end
	}
	return text.Get("length").Int()
}

// fitsOneLine measures, since a text area does not say where it wraps.
func (c *Composer) fitsOneLine(text string) bool {
	const surelyWraps = 2000
	if len(text) > surelyWraps || strings.Contains(text, "\n") {
		return false
	}
	style := app.Window().Call("getComputedStyle", c.field())
	pen := dom.Document().Call("createElement", "canvas").Call("getContext", "2d")
	pen.Set("font", style.Get("fontSize").String()+" "+style.Get("fontFamily").String())
	padding := 2 * app.Window().Call("parseFloat", style.Get("paddingLeft")).Float()
	return pen.Call("measureText", text).Get("width").Float() <= c.field().Get("clientWidth").Float()-padding
}
