package dom

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Rows is the part of a long list that is drawn. The list is a scrolling element
// of class il-rows, whose children are all --il-row tall.
type Rows struct {
	// Count is how many rows are drawn: more than fit in view.
	Count int

	first         int
	before, after int // as last given to the element
}

// Range returns the rows to draw, of total.
func (r *Rows) Range(total int) (from, to int) {
	from = max(min(r.first, total-r.Count), 0)
	return from, min(from+r.Count, total)
}

// Include moves the range, if need be, so that it holds a row.
func (r *Rows) Include(row int) {
	if row < r.first || row >= r.first+r.Count {
		r.first = max(row-r.Count/2, 0)
	}
}

// Follow centres the range on what the list has been scrolled to, and reports
// whether that moved it.
func (r *Rows) Follow(list app.Value, total int) bool {
	if total <= r.Count {
		return false
	}
	height := list.Get("scrollHeight").Float() / float64(total)
	middle := list.Get("scrollTop").Float() + list.Get("clientHeight").Float()/2
	if height == 0 {
		return false
	}
	was, _ := r.Range(total)
	r.first = max(int(middle/height)-r.Count/2, 0)
	now, _ := r.Range(total)
	return now != was
}

// Pad leaves room for the rows that are not drawn. It goes through the CSSOM,
// since a strict CSP blocks style attributes.
func (r *Rows) Pad(list app.Value, before, after int) {
	if before == r.before && after == r.after {
		return
	}
	r.before, r.after = before, after
	style := list.Get("style")
	style.Call("setProperty", "--il-rows-before", before)
	style.Call("setProperty", "--il-rows-after", after)
}
