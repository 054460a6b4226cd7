//go:build js

package primitives_test

import (
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// table has a menu in each row, and rows that hear clicks and keys.
type table struct {
	*uitest.Page
	rows, heard []string
	items       []primitives.MenuItem
}

func mountTable(t *testing.T, adjust func(menu *primitives.Menu, row string), css ...string) *table {
	p := &table{rows: []string{"api", "web", "billing"}, items: []primitives.MenuItem{
		{Kind: primitives.Action, Value: "edit", Label: "Edit"},
		{Kind: primitives.Action, Value: "pause", Label: "Pause", Disabled: true},
		{Kind: primitives.Separator},
		{Kind: primitives.Heading, Label: "For good"},
		{Kind: primitives.Action, Value: "delete", Label: "Delete", Danger: true},
	}}
	p.Page = uitest.MountFunc(t, func() app.UI {
		hear := func(_ app.Context, e app.Event) { p.heard = append(p.heard, "row "+e.Get("type").String()) }
		return app.Ul().Body(app.Range(p.rows).Slice(func(i int) app.UI {
			row := p.rows[i]
			menu := &primitives.Menu{Label: "Actions", IconOnly: true, Items: p.items, OnPick: func(v string) { p.heard = append(p.heard, v+" "+row) }}
			adjust(menu, row)
			return app.Li().OnClick(hear).OnDblClick(hear).OnKeyDown(hear).Body(
				menu, app.Span().Text(row),
				&primitives.Checkbox{Name: "Select " + row, OnChange: func(bool) { p.heard = append(p.heard, "tick "+row) }},
			)
		}))
	}, append(css, primitives.Styles.CSS)...)
	return p
}

func (p *table) expectHeard(t *testing.T, want ...string) {
	if t.Helper(); !slices.Equal(p.heard, want) {
		t.Errorf("heard %q, want %q", p.heard, want)
	}
}

func named(menu *primitives.Menu, row string) { menu.Name = "Actions for " + row }

func TestAnActionMenu(t *testing.T) {
	p := mountTable(t, named)
	button := p.Button("Actions for web").Focus()
	for _, step := range [][2]string{{"Enter", "Edit"}, {"ArrowUp", "Delete"}, {"ArrowUp", "Pause"}, {"Enter", "Pause"}, {"f", "Pause"}, {"ArrowDown", "Delete"}} {
		p.Press(step[0])
		p.Role("menuitem", step[1]).ExpectFocused()
	}
	p.Role("group", "For good").Role("menuitem").ExpectText("Delete")
	p.Role("separator").ExpectVisible()
	p.ExpectAccessible()
	p.ClickAt(p.Role("menuitem", "Pause").ExpectDisabled().Box().Center())
	p.Role("menuitem", "Edit").Click()
	button.ExpectFocused().DoubleClick()
	p.expectHeard(t, "edit web")
}

func TestAMenuClosesWhenItIsAboutAnotherRow(t *testing.T) {
	for name, adjust := range map[string]func(*primitives.Menu, string){
		"name":    func(m *primitives.Menu, row string) { m.Key = "same"; named(m, row) },
		"key":     func(m *primitives.Menu, row string) { m.Key = row },
		"neither": func(*primitives.Menu, string) {},
	} {
		t.Run(name, func(t *testing.T) {
			p := mountTable(t, adjust)
			p.Button("Actions*").Nth(1).Click()
			p.Update(func() { p.rows = append(p.rows, "mail") })
			at := p.Role("menuitem", "Delete").Box().Center()
			p.Update(func() { p.rows = p.rows[1:] })
			p.Role("menu").ExpectAbsent()
			p.Button("Actions*").Nth(1).ExpectAttr("aria-expanded", "false")
			p.ClickAt(at)
			if slices.Contains(p.heard, "delete billing") {
				t.Errorf("heard %q", p.heard)
			}
		})
	}
}

func TestAClickThatWasMeantForAClosedMenuHitsNothing(t *testing.T) {
	p := mountTable(t, named, "li { height: 200px }")
	p.Button("Actions for web").Click()
	at := p.Role("menuitem", "Edit").Box().Center()
	// The click is made in the page, as the list closes, so that no clock is raced.
	p.Role("menu").Eval(`(list, clientX, clientY) => list.addEventListener("toggle", () => {
		window.hit = document.elementFromPoint(clientX, clientY);
		hit.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
	}, { once: true })`, at.X, at.Y)
	p.Update(func() { p.rows = p.rows[1:] })
	p.WaitFor(`window.hit?.matches("li")`)
	p.expectHeard(t)
}

func TestTheFocusFollowsItsRow(t *testing.T) {
	p := mountTable(t, named)
	reverse := func() { p.Update(func() { p.rows = slices.Clone(p.rows); slices.Reverse(p.rows) }) }
	box := p.Role("checkbox", "Select api").Focus()
	reverse()
	box.ExpectFocused()
	p.Press("Space")

	p.Button("Actions for api").Click() // now the last row, which a removal unmounts
	p.Role("menu").ExpectVisible()
	p.Update(func() { p.rows = p.rows[1:] })
	p.Button("Actions for api").ExpectFocused()
	reverse()
	p.Button("Actions for api").ExpectFocused()
	p.Update(func() { p.rows = p.rows[1:] })
	p.CSS(":is(ul, ul *):focus:not(button, input)").ExpectCount(1)
	p.expectHeard(t, "tick api")
}

func TestAPressThatBeganOnAnotherRowDoesNothing(t *testing.T) {
	p := mountTable(t, named, "span:not([class]) { display: inline-block; width: 100px }")
	for _, control := range []uitest.Locator{p.Role("checkbox").Nth(0), p.Button("Actions*").Nth(0)} {
		at := control.Box().Center()
		p.MouseDown(at)
		p.Update(func() { p.rows = p.rows[1:] })
		p.MouseUp(at)
		p.Role("menu").ExpectAbsent()
	}
	p.Role("checkbox").Click()
	p.expectHeard(t, "tick billing")
}

func TestAMenuClosesWhenAnItemMovesButNotWhenOneIsAdded(t *testing.T) {
	p := mountTable(t, named)
	p.Button("Actions for web").Click()
	p.Update(func() {
		p.items = append(p.items, primitives.MenuItem{Kind: primitives.Action, Value: "copy", Label: "Copy"})
	})
	p.Role("menuitem", "Copy").ExpectVisible()
	p.Update(func() { p.items = p.items[4:] })
	p.Role("menu").ExpectAbsent()
	p.expectHeard(t)
}

func TestPlacement(t *testing.T) {
	for _, c := range []struct {
		placement    primitives.Placement
		dir, top     string
		above, right bool
	}{
		{primitives.BelowStart, "ltr", "300px", false, false},
		{primitives.BelowEnd, "ltr", "300px", false, true},
		{primitives.AboveStart, "rtl", "300px", true, true},
		{primitives.AboveEnd, "ltr", "0", false, true},
	} {
		p := mountTable(t, func(m *primitives.Menu, _ string) { m.Placement = c.placement }, "ul { position: fixed; left: 400px; top: "+c.top+" }")
		p.CSS("ul").Eval("(el, dir) => { el.dir = dir }", c.dir)
		button := p.Button("Actions").Nth(0)
		button.Click()
		if b, list := button.Box(), p.Role("menu").Box(); list.Y < b.Y != c.above || list.X < b.X-2 != c.right {
			t.Errorf("%+v: the button is at %v, and the list at %v", c, b, list)
		}
		p.Close()
	}
}
