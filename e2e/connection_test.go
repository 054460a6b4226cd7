//go:build !js

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

func TestALostHostLocksThePageAndItComesBack(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.composer().Type("echo kept")
	h.kill()
	c.Role("status").ExpectText("Interlock is not reachable*")
	for _, control := range []string{c.permission + "*", c.newSession, "Send", "Rename session", "Delete session"} {
		c.Button(control).ExpectDisabled()
	}
	c.composer().Press("Enter")

	h.start()
	c.ready().composer().ExpectValue("echo kept")
	c.expectSent("echo kept", 0)
	c.Reload()
	c.ready().composer().ExpectValue("echo kept")
}

func TestAFullAccessRequestInFlightIsNeverReplayed(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	if err := h.cmd.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	c.pick("Full access")
	c.gate().pass()
	c.Button(c.permission + "Workspace Write").ExpectDisabled()
	h.kill()
	c.Role("status").ExpectText("*It is not yet known whether your last action arrived*")

	h.start()
	c.expectPreset("Workspace Write")
	c.Role("alert").ExpectText("Interlock stopped before it answered, so it is not known*")
	c.expectSent(fullAccess, 1)
}

func TestSigningInAndSigningOthersOut(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	if strings.Contains(c.URL(), "#") {
		t.Errorf("the address bar still holds the secret: %s", c.URL())
	}

	stranger := h.tab(newBrowser(t), english)
	stranger.Goto(h.origin)
	signedOut := stranger.Role("heading", "This browser is signed out")
	signedOut.ExpectVisible()
	stranger.sessionLinks().ExpectAbsent()
	paste := func(link string) {
		stranger.CSS("input[name=link]").Fill(link)
		stranger.Press("Enter")
	}
	for _, wrong := range []string{h.origin + "/#key=wrong", strings.Repeat("long", 5000), " "} {
		paste(wrong)
		stranger.CSS(".sign-in").Role("alert").ExpectText("That sign-in link is wrong*")
	}
	paste(" " + h.link + " ")
	stranger.ready()

	c.openSettings(c.general)
	c.Button("Sign out other browsers").Click()
	c.Text("Every other browser is now signed out.").ExpectVisible()
	signedOut.ExpectVisible()
	stranger.sessionLinks().ExpectAbsent()
	paste(h.link)
	stranger.Role("alert").ExpectText("That sign-in link is wrong*")
	c.Reload()
	c.ready()
}

// The page stands for an old release by naming one that the host does not serve.
func TestANewReleaseIsOfferedAndNeverSwappedIn(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.composer().Type("unsent")
	c.openSettings(c.general)
	c.Eval("document.documentElement.dataset.release = 'older'")
	h.restart()
	c.CSS(".banner").ExpectText("A new version of Interlock is running*")
	c.defaultButton().ExpectDisabled()
	c.closeSettings()
	c.chip().ExpectDisabled()

	c.Button("Reload").Click()
	c.ready().composer().ExpectValue("unsent")
	c.settingsDialog().ExpectAbsent()
}

func TestAnOversizeMessageIsRefusedAndKept(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	c.composer().Eval(`el => { el.style.display = "none"; el.value = "x".repeat(13 << 20); el.form.requestSubmit() }`)
	c.Role("alert").ExpectText("The message was not sent. It is longer than the limit of 2 MiB.")
	c.CSS("textarea").WaitFor("el => el.value.length === 13 << 20")
	c.chip().ExpectEnabled()
	c.CSS("textarea").Eval("el => { el.value = '' }")
}

func TestTextTypedBeforeTheWasmIsReadyIsKept(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.tab(newBrowser(t), english)
	c.Protocol("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": `{
		const instantiate = WebAssembly.instantiateStreaming;
		const held = new Promise((release) => { window.release = release });
		WebAssembly.instantiateStreaming = (...args) => held.then(() => instantiate(...args));
	}`})
	c.Goto(h.link)
	c.composer().Type("echo 你好")
	c.Press("ArrowLeft")
	c.chip().ExpectAbsent()
	c.Eval("release()")
	c.ready().Type("!")
	c.composer().ExpectFocused().ExpectValue("echo 你!好")
}
