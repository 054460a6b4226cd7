//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/ui/uitest"
)

func galleryCommand(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.Command(build(t, "examples/gallery"), args...)
	cmd.Env = environment(t, t.TempDir())
	return cmd
}

func openGallery(t *testing.T, path string) *uitest.Page {
	_, url := launch(t, galleryCommand(t, "--addr", "127.0.0.1:0", "--no-open"))
	page := newBrowser(t).Open(url + path)
	t.Cleanup(func() {
		for _, request := range page.Requests() {
			if !strings.HasPrefix(request, url) && !strings.HasPrefix(request, "data:") {
				t.Errorf("a request left the origin: %s", request)
			}
		}
	})
	return page
}

func choose(page *uitest.Page, menu, item string) {
	page.Button(menu).Click()
	page.Role("menuitemradio", item).Click()
}

func TestGalleryPagesAreAccessibleBesideTheirSource(t *testing.T) {
	parallel(t)
	page := openGallery(t, "")
	visit := func(step int) {
		links := page.Role("navigation").Role("link")
		links.Nth(0).ExpectVisible()
		for i, count := 0, links.Count(); i < count; i += step {
			links.Nth(i).Click()
			links.Nth(i).ExpectAttr("aria-current", "page")
			page.CSS(".source").Nth(0).ExpectText("*Render() app.UI*")
			page.WaitFor("document.documentElement.scrollWidth <= innerWidth")
			page.ExpectAccessible()
		}
	}
	step := sweep.Size(10, 1) // the sample is every tenth page
	visit(step)

	choose(page, "Direction: *", "Right to left")
	choose(page, "Theme: *", "Dark")
	choose(page, "Language: *", "简体中文")
	page.Reload()
	page.CSS("html").ExpectAttr("dir", "rtl").ExpectAttr("data-theme", "dark").ExpectAttr("lang", "zh")
	page.SetViewport(390, 800)
	visit(step)
}

func TestGalleryPopupListsTheOptionsAskedFor(t *testing.T) {
	parallel(t)
	page := openGallery(t, "popup-select?options=10000")
	page.Role("option", "Option 1").ExpectVisible()
	page.Role("combobox", "Filter options").ExpectFocused()
	page.Press("ArrowUp", "Enter")
	page.Role("status").ExpectText("Option 10000")

	page.Role("combobox").Type("option 9876")
	page.Role("option").ExpectCount(1).Click()
	page.Role("status").ExpectText("Option 9876")
}

func TestGalleryRecipes(t *testing.T) {
	parallel(t)
	page := openGallery(t, "risk-confirmation")
	dialog := page.Role("alertdialog")

	page.Button("Drop database…").Click()
	dialog.Role("textbox").ExpectFocused().Type("orders")
	dialog.Role("checkbox").Click()
	dialog.Button("Delete").ExpectDisabled()
	dialog.Role("textbox").Type("-prod")
	dialog.Button("Delete").Click()
	page.Text("Deleted.").ExpectVisible()

	page.Button("Deploy…").Click()
	dialog.Role("checkbox").ExpectFocused().Click()
	dialog.Button("Deploy").Click()
	dialog.Role("alert").ExpectText("The server did not answer.")
	dialog.Role("checkbox").ExpectUnchecked().Click()
	page.Text("Deployed.").ExpectAbsent()
	dialog.Button("Deploy").Click()
	dialog.ExpectAbsent()
	page.Text("Deployed.").ExpectVisible()

	page.Role("link", "Palette").Click()
	page.Role("textbox").Type("/deploy production\n")
	dialog.Role("checkbox").Click()
	dialog.Button("Deploy").Click()
	page.Role("status").ExpectText("/deploy production")

	page.Role("link", "SettingsRow").Click()
	page.Button("Default permission: *").Nth(0).Click()
	page.Role("menuitemradio", "Read Only*").Click()
	page.Button("Default permission: Read Only").ExpectCount(3)

	page.Back()
	page.Role("heading", "Palette").ExpectVisible()
}

func TestGalleryShowsWhatThePaletteDeployed(t *testing.T) {
	parallel(t)
	page := openGallery(t, "palette")
	page.Role("textbox").Type("/deploy\n")
	page.Role("option", "Staging").Click()
	page.CSS(".result").ExpectText("/deploy staging")

	page.Role("textbox").Type("/deploy\n")
	page.Role("option", "Production*").Click()
	page.Role("alertdialog").Role("checkbox").Click()
	page.Role("alertdialog").Button("Deploy").Click()
	page.CSS(".result").ExpectText("/deploy production")
}

func TestGalleryPanelFollowsTheTheme(t *testing.T) {
	parallel(t)
	page := openGallery(t, "plugins")
	// An emulated colour scheme would hold in every frame, whatever its page's is.
	page.Protocol("Emulation.setEmulatedMedia", map[string]any{"features": []string{}})
	for _, theme := range []struct{ name, text string }{{"Dark", "rgb(255, 255, 255)"}, {"Light", "rgb(0, 0, 0)"}} {
		choose(page, "Theme: *", theme.name)
		page.Frame("tidy").WaitFor(`() => { const s = getComputedStyle(document.body); return s.color === "` + theme.text + `" && s.backgroundColor === "rgba(0, 0, 0, 0)" }`)
	}
}

func TestGalleryPanelClosesWhileItsHostIsLost(t *testing.T) {
	parallel(t)
	page := openGallery(t, "plugins")
	page.Button("Lose the host").Click()
	page.CSS(".il-panel").Role("status").ExpectText(panelOffline)
	page.Button("Reconnect").Click()
	page.Frame("tidy").WaitFor(`document.body.textContent.startsWith("This page is in a sandbox")`)
}

func TestGalleryRefusesARelativeBase(t *testing.T) {
	parallel(t)
	output, err := galleryCommand(t, "--export", t.TempDir(), "--base", "./").CombinedOutput()
	if err == nil || !strings.HasPrefix(string(output), `gallery: base "./" is relative: give the path`) {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestGalleryExportsAsAStaticSite(t *testing.T) {
	parallel(t)
	dir := t.TempDir()
	if output, err := galleryCommand(t, "--export", filepath.Join(dir, "ui"), "--base", "/ui/").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	page := newBrowser(t).Open(server.URL + "/ui/popup-select?options=3")
	page.Role("option").ExpectCount(3)
	page.Role("link", "Modal").Click()
	page.Reload()
	page.Button("Open a dialog").Click()
	page.Role("dialog", "Your export is ready").ExpectVisible()
}
