//go:build js

package uitest_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

type label struct {
	app.Compo
	Text    string
	suffix  string
	updates int
}

func (l *label) OnUpdate(app.Context) { l.updates++ }
func (l *label) Render() app.UI       { return app.P().Text(l.Text + l.suffix) }

func TestUpdateRedrawsAComponentThatTheSpecKeeps(t *testing.T) {
	for name, mount := range map[string]func(*testing.T, *label) *uitest.Page{
		"alone":         func(t *testing.T, l *label) *uitest.Page { return uitest.Mount(t, l) },
		"in an element": func(t *testing.T, l *label) *uitest.Page { return uitest.Mount(t, app.Div().Body(l)) },
		"from a func": func(t *testing.T, l *label) *uitest.Page {
			return uitest.MountFunc(t, func() app.UI { return app.Div().Body(l) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := &label{Text: "old"}
			page := mount(t, l)
			page.Update(func() { l.Text = "new" })
			first := page.CSS("p").InnerText()
			page.Update(func() { l.suffix = "er" })
			if second := page.CSS("p").InnerText(); first != "new" || second != "newer" || l.updates != 1 {
				t.Errorf("it read %q, then %q, after %d calls of OnUpdate", first, second, l.updates)
			}
		})
	}
}

func TestUpdateLeavesAnOwnedComponentToItsOwner(t *testing.T) {
	var made []*label
	page := uitest.MountFunc(t, func() app.UI {
		made = append(made, &label{Text: "same"})
		return made[len(made)-1]
	})
	page.Update(func() { made[0].suffix = ", but stale" })
	page.CSS("p").ExpectText("same")
}

func TestNothingIsLeftForTheNextSpec(t *testing.T) {
	for range 2 {
		var found string
		page := uitest.Mount(t, app.Button().Text("Store").OnClick(func(ctx app.Context, e app.Event) {
			var plain, persisted string
			ctx.GetState("plain", &plain)
			ctx.GetState("persisted", &persisted)
			found = fmt.Sprint(plain, persisted, ctx.SessionStorage().Len(), e.Get("shiftKey").Bool())
			ctx.SetState("plain", "plain ")
			ctx.SetState("persisted", "persisted ").Persist()
			_ = ctx.SessionStorage().Set("key", 1)
		}))
		page.Button("Store").Click()
		if found != "0 false" {
			t.Errorf("the component found %q", found)
		}
		if left := page.Eval(`async () => document.cookie + await caches.keys() + await indexedDB.databases()`).String(); left != "" {
			t.Errorf("the page found %q", left)
		}
		page.Eval(`async () => {
			document.cookie = "a=b";
			await caches.open("cache");
			await new Promise(done => { indexedDB.open("database").onsuccess = () => done() });
		}`)
		page.KeyDown("Shift")
		page.Close()
	}
}

type item struct {
	app.Compo
	prefix, path string
	dismounts    *int
}

func (i *item) OnNav(ctx app.Context) { i.path = ctx.Page().URL().Path }
func (i *item) OnDismount()           { *i.dismounts++ }

func (i *item) Render() app.UI {
	return app.Div().Body(
		app.H1().Text(i.prefix+i.path),
		app.Button().Text("All").OnClick(func(ctx app.Context, _ app.Event) { ctx.Navigate("/items") }),
	)
}

type links struct{ app.Compo }

func (*links) Render() app.UI {
	return app.Div().Body(app.A().Href("/items/7").Text("Seven"), app.A().Href("/nowhere").Text("Lost"))
}

func TestRoutes(t *testing.T) {
	for _, prefix := range []string{"first ", "second "} {
		var shown *item
		var dismounts int
		app.Route("/items", func() app.Composer { return &links{} })
		app.RouteWithRegexp(`^/items/\d+$`, func() app.Composer {
			shown = &item{prefix: prefix, dismounts: &dismounts}
			return shown
		})
		page := uitest.MountRoute(t, "/items")
		page.Role("link", "Seven").Click()
		page.Role("heading").ExpectText(prefix + "/items/7")
		page.Update(func() { shown.prefix = "changed " })
		page.Role("heading").ExpectText("changed /items/7")
		page.Button("All").Click()
		page.AllowProblems("*404*") // go-app's own page asks for an icon
		page.Role("link", "Lost").Click()
		page.Text("Not Found").ExpectVisible()
		page.Back()
		page.Back()
		page.Role("heading").ExpectText(prefix + "/items/7")
		page.Close()
		if dismounts != 2 {
			t.Errorf("the page was dismounted %d times, want 2", dismounts)
		}
	}
}

func TestAMountedComponentLeavesOnlyForARoute(t *testing.T) {
	if os.Getenv("UITEST_ENGINE") == "live" {
		t.Skip("web/live has no router")
	}
	app.RouteWithRegexp(`^/items/\d+$`, func() app.Composer { return &item{dismounts: new(int)} })
	page := uitest.Mount(t, &links{})
	page.Role("link", "Lost").Click()
	page.WaitFor(`location.pathname === "/nowhere"`)
	page.Role("link", "Seven").Click()
	page.Role("heading").ExpectText("/items/7")
	page.Back()
	page.Role("link", "Seven").ExpectVisible()
}

func TestTestdata(t *testing.T) {
	if data, err := os.ReadFile("./testdata/rows.csv"); err != nil || string(data) != "name,größe\nweb,3\n" {
		t.Errorf("read %q: %v", data, err)
	}
	if names, err := filepath.Glob("testdata/*.csv"); err != nil || !slices.Equal(names, []string{"testdata/rows.csv"}) {
		t.Errorf("found %q: %v", names, err)
	}
	if entries, err := os.ReadDir("testdata"); err != nil || len(entries) == 0 || !entries[0].IsDir() {
		t.Errorf("listed %v: %v", entries, err)
	}
	for path, want := range map[string]error{"testdata/none": fs.ErrNotExist, "doc.go": fs.ErrPermission, "testdata/../doc.go": fs.ErrPermission} {
		if _, err := os.ReadFile(path); !errors.Is(err, want) {
			t.Errorf("reading %s: %v, want %v", path, err, want)
		}
	}
	if err := os.WriteFile("testdata/rows.csv", nil, 0o600); !errors.Is(err, syscall.EROFS) {
		t.Errorf("writing: %v", err)
	}
}
