//go:build js

package uitest_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall/js"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

// recorder is a form that notes the events that reach it.
type recorder struct {
	app.Compo
	events []string
}

func (r *recorder) note(fields ...string) app.EventHandler {
	return func(_ app.Context, e app.Event) {
		words := []string{e.Get("type").String()}
		for _, field := range fields {
			words = append(words, app.Window().Call("String", e.Get(field)).String())
		}
		r.events = append(r.events, strings.Join(words, " "))
	}
}

func (r *recorder) Render() app.UI {
	return app.Div().Body(
		app.Button().Text("Go on").OnClick(r.note("isTrusted", "detail")),
		app.Button().Text("Keys").OnKeyDown(r.note("key", "repeat", "shiftKey")),
		app.Button().Text("Secret").Aria("hidden", "true").TabIndex(-1),
		app.Input().Aria("label", "Name").OnKeyDown(r.note("key", "isComposing")),
		app.Label().Body(app.Input().Type("checkbox"), app.Text("Sure")),
		app.P().Role("status").Text(fmt.Sprint(len(r.events), " events")),
	)
}

func (r *recorder) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(r.events, want) {
		t.Errorf("events = %q, want %q", r.events, want)
	}
	r.events = nil
}

func TestClicksAreTrustedAndCounted(t *testing.T) {
	r := &recorder{}
	page := uitest.Mount(t, r)
	page.Button("Go*").TripleClick()
	page.Role("status").ExpectText("3 events")
	r.expect(t, "click true 1", "click true 2", "click true 3")
	page.Button("Go on").Burst(2)
	r.expect(t, "click true 1", "click true 2")
	page.Role("checkbox", "Sure").ExpectUnchecked().Click()
	page.Role("checkbox").ExpectChecked().ExpectFocused()
}

func TestRolesComeFromTheAccessibilityTree(t *testing.T) {
	page := uitest.Mount(t, &recorder{})
	page.Role("button").ExpectCount(2)
	page.Button("Go").ExpectAbsent()
	page.Text("Secret").ExpectVisible()
	if tree := page.Tree(); !strings.Contains(tree, `textbox "Name"`) || strings.Contains(tree, "Secret") {
		t.Errorf("tree:\n%s", tree)
	}
}

func TestAModalHidesThePage(t *testing.T) {
	page := uitest.Mount(t, app.Div().Body(app.Button().Text("Behind"), app.Dialog().Body(app.Button().Text("Inside"))))
	page.Button("Inside").ExpectAbsent()
	page.CSS("dialog").Eval("el => el.showModal()")
	page.Role("dialog").Button("Inside").ExpectFocused()
	page.Button("Behind").ExpectAbsent()
	page.Press("Escape")
	page.Button("Behind").ExpectVisible()
}

func TestKeys(t *testing.T) {
	r := &recorder{}
	page := uitest.Mount(t, r)
	page.Button("Keys").Focus()
	page.Hold("Space", 1)
	page.Press("Shift+Tab")
	r.expect(t, "keydown   false false", "keydown   true false", "keydown Shift false true", "keydown Tab false true")
	page.Button("Go on").ExpectFocused()

	name := page.Role("textbox", "Name")
	name.Type("Zoë + 李")
	name.ExpectValue("Zoë + 李").Fill("")
	r.events = nil
	page.Compose("nihao").Accept("你好")
	page.Compose("zai").Cancel()
	name.ExpectValue("你好")
	r.expect(t, "keydown Enter true", "keydown Escape true")
}

func TestUpdateRendersAgain(t *testing.T) {
	label := "Before"
	page := uitest.MountFunc(t, func() app.UI { return app.Button().Text(label) })
	label = "Unseen"
	page.Settle()
	page.Button("Before").ExpectVisible()
	page.Update(func() { label = "After" })
	page.Button("After").ExpectVisible()
}

func TestSurroundings(t *testing.T) {
	page := uitest.Mount(t, app.Div().Class("tall"), ".tall { height: 3000px }")
	page.SetViewport(320, 256)
	page.SetMedia(uitest.Media{Dark: true, ForcedColors: true, ReducedMotion: true})
	page.WaitFor(`matchMedia("(width: 320px) and (prefers-color-scheme: dark) and (forced-colors) and (prefers-reduced-motion)").matches`)
	page.WheelAt(uitest.Point{X: 50, Y: 50}, 200)
	page.WaitFor("scrollY === 200")
	page.Eval(`history.pushState(null, "", "?next")`)
	page.Back()
	if url := page.URL(); strings.Contains(url, "next") {
		t.Errorf("after Back, at %s", url)
	}
	page.Close()

	next := uitest.Mount(t, app.Div())
	next.WaitFor(`matchMedia("(width: 1280px) and (prefers-color-scheme: light)").matches`)
}

func TestAxeFindsAnUnnamedButton(t *testing.T) {
	name := ""
	page := uitest.MountFunc(t, func() app.UI { return app.Button().Text(name) })
	if found := page.Violations(); len(found) != 1 || found[0].Rule != "button-name" {
		t.Errorf("violations = %v", found)
	}
	page.Update(func() { name = "Named" })
	page.ExpectAccessible()
}

func TestUsageSeesALeak(t *testing.T) {
	page := uitest.Mount(t, app.Div())
	before := page.Usage()
	listener := js.FuncOf(func(js.Value, []js.Value) any { return nil })
	js.Global().Call("addEventListener", "blur", listener)
	page.Eval(`void (window.kept = document.createElement("p"))`)
	after := page.Usage()
	if after.Funcs != before.Funcs+1 || after.Listeners <= before.Listeners || after.Nodes <= before.Nodes {
		t.Errorf("usage went from %+v to %+v", before, after)
	}
	js.Global().Call("removeEventListener", "blur", listener)
	listener.Release()
	page.Eval(`delete window.kept`)
	page.ExpectNoGrowth(before)
}

// Go would pack each js.Value's handle with the number beside it, and never
// finalize it. The specs are built so that it does not.
func TestADroppedNodeIsNotHeldByItsNeighbourInMemory(t *testing.T) {
	page := uitest.Mount(t, app.Div())
	text := js.Global().Get("Text")
	var neighbours []*int64
	page.ExpectNoLeak(20, func() {
		neighbours = append(neighbours, new(int64))
		text.New() // with no argument, which would take a handle of its own
		neighbours = append(neighbours, new(int64))
	})
	runtime.KeepAlive(neighbours)
}
