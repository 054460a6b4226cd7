package conversation

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
)

// proseView shows an entry's markup. go-app would replace all of it at each change, so
// this owns the elements inside its root, and touches only those that differ.
type proseView struct {
	app.Compo

	Entry *transcript.Entry
	// CopyLabel names each code block's button.
	CopyLabel string

	mounted bool
	label   string
	html    string
	// pieces are those that are drawn, and nodes their elements.
	pieces []transcript.Piece
	nodes  []app.Value
}

func (v *proseView) Render() app.UI {
	if app.IsServer {
		return app.Raw(`<div class="il-prose" dir="auto">` + v.Entry.HTML + `</div>`)
	}
	return app.Div().Class("il-prose").Attr("dir", "auto")
}

func (v *proseView) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	v.mounted = true
	v.OnUpdate(ctx)
}

func (v *proseView) OnUpdate(app.Context) {
	if !v.mounted {
		return
	}
	root, e := v.JSValue(), v.Entry
	if v.label != v.CopyLabel || len(e.Pieces) > 0 && v.html != "" {
		root.Call("replaceChildren")
		v.label, v.html, v.pieces, v.nodes = v.CopyLabel, "", nil, nil
	}
	if len(e.Pieces) > 0 {
		v.draw(root, e.Pieces)
	} else if v.html != e.HTML {
		if dom.Selected(root) {
			defer dom.KeepSelection(root)()
		}
		like := root.Call("cloneNode")
		like.Call("append", v.parse(e.HTML))
		dom.MorphChildren(root, like)
		v.html, v.pieces, v.nodes = e.HTML, nil, nil
	}
}

func (v *proseView) draw(root app.Value, pieces []transcript.Piece) {
	// Pieces up to kept keep their elements. One that holds others cannot change in place.
	kept, selected := 0, false
	for ; kept < min(len(pieces), len(v.pieces)); kept++ {
		if was, now := v.pieces[kept], pieces[kept]; was != now {
			if was.Within != now.Within || !was.Within && kept+1 < len(v.pieces) && v.pieces[kept+1].Within {
				break
			}
			selected = selected || dom.Selected(v.nodes[kept])
		}
	}
	if selected || slices.ContainsFunc(v.nodes[kept:], dom.Selected) {
		defer dom.KeepSelection(root)()
	}
	for _, node := range v.nodes[kept:] {
		node.Call("remove")
	}
	for last := root.Get("lastChild"); last.Truthy() && !last.Call("hasChildNodes").Bool(); last = root.Get("lastChild") {
		last.Call("remove")
	}
	v.nodes = v.nodes[:kept]
	outer := -1
	for i, piece := range pieces {
		if !piece.Within {
			outer = i
		}
		switch {
		case i >= kept:
			v.nodes = append(v.nodes, v.element(piece))
			if piece.Within && outer >= 0 {
				inside(v.nodes[outer]).Call("append", v.nodes[i])
			} else {
				lastGroup(root).Call("append", v.nodes[i])
			}
		case piece != v.pieces[i]:
			v.nodes[i] = dom.Morph(v.nodes[i], v.element(piece))
		}
	}
	v.pieces = pieces
}

// lastGroup returns the element that takes the next block. The browser passes over a
// group that has not changed in one step, where it would visit each block of a long reply.
func lastGroup(root app.Value) app.Value {
	const size = 32
	if last := root.Get("lastChild"); !last.Truthy() || last.Get("childElementCount").Int() >= size {
		root.Call("append", parseHTML(`<div class="il-blocks"></div>`))
	}
	return root.Get("lastChild")
}

// inside returns the part of a piece's element that takes those that are Within it.
func inside(outer app.Value) app.Value {
	if part := outer.Call("querySelector", ":scope > pre > code, :scope > tbody"); part.Truthy() {
		return part
	}
	return outer
}

func (v *proseView) element(piece transcript.Piece) app.Value {
	if element := v.parse(piece.HTML).Get("firstElementChild"); element.Truthy() {
		return element
	}
	return dom.Document().Call("createElement", "span")
}

// parse makes nodes of markup, and gives each code block its button.
func (v *proseView) parse(html string) (fragment app.Value) {
	fragment = parseHTML(html)
	if strings.Contains(html, "<pre") {
		blocks := fragment.Call("querySelectorAll", "pre")
		for i := range blocks.Length() {
			frame := parseHTML(`<div class="il-code-block">` + copyButtonHTML(v.label) + `</div>`).Get("firstChild")
			blocks.Index(i).Call("setAttribute", "translate", "no")
			blocks.Index(i).Call("replaceWith", frame)
			frame.Call("prepend", blocks.Index(i))
		}
	}
	return fragment
}

func parseHTML(html string) (fragment app.Value) {
	template := dom.Document().Call("createElement", "template")
	template.Set("innerHTML", html)
	return template.Get("content")
}
