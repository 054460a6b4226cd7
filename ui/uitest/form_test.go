//go:build js

package uitest_test

import (
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

func TestChoose(t *testing.T) {
	r := &recorder{}
	options := func() []app.UI {
		return []app.UI{app.Option().Value("s").Text("Small"), app.Option().Value("m").Text("Medium (M)"), app.Option().Value("l").Text("Large")}
	}
	page := uitest.Mount(t, app.Div().Body(
		app.Select().OnInput(r.note()).OnChange(r.note()).Body(options()...),
		app.Select().Multiple(true).Body(options()...),
	))
	size := page.Role("combobox")
	size.Choose("Medium (*")
	size.Choose("Medium (M)")
	size.ExpectValue("m").ExpectFocused()
	r.expect(t, "input", "change")

	sizes := page.Role("listbox")
	sizes.Choose("Medium*")
	sizes.Choose("Small", "Large")
	if got := sizes.Eval(`el => [...el.selectedOptions].map(o => o.value).join()`).String(); got != "s,l" {
		t.Errorf("selected %s", got)
	}
}

func TestUpload(t *testing.T) {
	r := &recorder{}
	field := uitest.Mount(t, app.Input().Type("file").Multiple(true).Hidden(true).OnChange(r.note())).CSS("input")
	field.Upload(uitest.File{Name: "a.bin", Type: "application/x-test", Data: []byte{0, 255}}, uitest.File{Name: "empty"})
	r.expect(t, "change")
	got := field.Eval(`el => Promise.all([...el.files].map(async f => [f.name, f.type, ...await f.bytes()]))`).String()
	if want := `[["a.bin","application/x-test",0,255],["empty",""]]`; got != want {
		t.Errorf("files = %s, want %s", got, want)
	}
}

func TestDescriptionsComeFromTheAccessibilityTree(t *testing.T) {
	page := uitest.Mount(t, app.Raw(`<div>
		<input aria-label="Name" aria-describedby="hint gone problem"><p id="hint">Short.</p><p id="problem" hidden>Taken.</p>
		<button title="For good">Delete</button><button title="Keep"></button><span role="img" aria-label="Logo">x</span>
	</div>`))
	page.Role("textbox").ExpectDescription("Short. Taken.")
	page.Button("Delete").ExpectDescription("For *")
	page.Button("Keep").ExpectDescription("")
	page.Role("img", "Logo").ExpectVisible()
}
