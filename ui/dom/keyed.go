package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Keyed draws children whose keys count up from first, each where its key alone puts it.
// go-app matches by position, so it then keeps their elements when either end of the run
// moves. A nil child is left out. The wrappers, of class il-keyed, want display: contents.
func Keyed(first int, children []app.UI) []app.UI {
	const fanOut = 32
	for range 2 {
		var groups []app.UI
		for skip := first % fanOut; len(children) > 0; skip = 0 {
			n := min(fanOut-skip, len(children))
			groups, children = append(groups, app.Div().Class("il-keyed").Body(padded(skip, children[:n])...)), children[n:]
		}
		first, children = first/fanOut, groups
	}
	return padded(first, children)
}

func padded(skip int, children []app.UI) []app.UI {
	all := append(make([]app.UI, skip, skip+len(children)), children...)
	for len(all) > 0 && all[len(all)-1] == nil {
		all = all[:len(all)-1]
	}
	for i, child := range all {
		if child == nil {
			all[i] = app.Text("")
		}
	}
	return all
}
