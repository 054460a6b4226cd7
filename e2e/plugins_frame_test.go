//go:build !js

package e2e

import (
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/ui/uitest"
)

func TestAPanelCannotLeaveItsFrame(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", "testdata/plugins").open(uitest.FakeMicrophone())
	c.AllowProblems("*") // the browser reports each refusal
	bystander := c.openPanel("bystander")
	neighbour := bystander.Eval(`(localStorage.setItem("mine", "1"), location.origin)`).String()
	r := rogue{c.openPanel("rogue"), c}
	c.createSession()
	url := c.URL()
	r.Button("Bait").Click() // some of these need a gesture, and now have one

	for script, want := range map[string]string{
		`parent.document.title`:                                 "SecurityError",
		`parent.localStorage.length`:                            "SecurityError",
		`document.domain = document.domain`:                     "SecurityError",
		`top.location = "/index.html"`:                          "SecurityError",
		`open("/index.html").focus()`:                           "TypeError",
		`document.body.requestFullscreen()`:                     "TypeError",
		`navigator.serviceWorker.register("/worker.js")`:        "TypeError",
		`navigator.mediaDevices.getUserMedia({video: true})`:    "NotAllowedError",
		`navigator.mediaDevices.getUserMedia({audio: true})`:    "NotAllowedError",
		`navigator.mediaDevices.getDisplayMedia({video: true})`: "NotAllowedError",
	} {
		r.expect(want, "attempt(() => "+script+")")
	}
	r.expect("1", `new Promise(done => navigator.geolocation.getCurrentPosition(done, error => done(error.code)))`)
	r.Eval(`history.back()`)
	r.expect("false", `confirm("Allow?")`)
	r.expect("0", `localStorage.length`)
	for _, origin := range []string{c.host.origin, neighbour} {
		r.expect("TypeError", `origin => attempt(() => fetch(origin + "/index.html", {mode: "no-cors"}))`, origin)
	}
	r.expect("refused", `origin => new Promise(done => {
		const socket = new WebSocket(origin.replace("http", "ws") + "/ws");
		socket.onopen = () => done("open");
		socket.onerror = () => done("refused");
	}).catch(() => "refused")`, c.host.origin)
	if c.URL() != url {
		t.Errorf("the console is now at %s", c.URL())
	}
}

func TestAPanelHasNoNetwork(t *testing.T) {
	parallel(t)
	var reached atomic.Int32
	outside := httptest.NewUnstartedServer(http.NotFoundHandler())
	outside.Config.ConnState = func(net.Conn, http.ConnState) { reached.Add(1) }
	outside.Start()
	defer outside.Close()
	stun, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stun.Close() }()
	go func() {
		if _, _, err := stun.ReadFrom(make([]byte, 1500)); err == nil {
			reached.Add(1)
		}
	}()

	c := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", "testdata/plugins").open()
	c.AllowProblems("*")
	r := rogue{c.openPanel("rogue"), c}
	r.Eval(`async (url, stun) => {
		const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
		const settled = (element) => new Promise(done => { element.onload = element.onerror = done });
		add("link", {rel: "preconnect", href: url});
		add("link", {rel: "prefetch", href: url});
		navigator.sendBeacon(url);
		await attempt(() => fetch(url, {mode: "no-cors"}));
		await Promise.all(["img", "script", "iframe"].map(tag => settled(add(tag, {src: url}))));
		const worker = new Worker(URL.createObjectURL(new Blob(["fetch('" + url + "').catch(() => {}).then(() => postMessage(0))"])));
		await new Promise(done => { worker.onmessage = worker.onerror = done });

		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:" + stun}]});
		peer.createDataChannel("out");
		await new Promise(done => {
			peer.onicegatheringstatechange = () => peer.iceGatheringState === "complete" && done();
			peer.setLocalDescription();
		});
	}`, outside.URL, stun.LocalAddr().String())

	for _, leave := range []string{`location = url`, `Object.assign(document.body.appendChild(document.createElement("form")), {action: url}).submit()`} {
		// Either the panel's own policy stops it, or the console's leaves an error page.
		r.Eval(`url => { onsecuritypolicyviolation = () => { window.stopped = true }; setTimeout(() => `+leave+`) }`, outside.URL)
		r.WaitFor(`window.stopped || location.protocol === "chrome-error:"`)
		c.Reload()
		c.ready().openPanel("rogue")
	}
	if reached.Load() != 0 {
		t.Error("the panel reached a server")
	}
}

func TestTheMicrophoneIsOnePanelsAndEndsWithItsGrant(t *testing.T) {
	parallel(t)
	c := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", "testdata/plugins").open(uitest.FakeMicrophone())
	c.AllowProblems("*policy violation*")
	const capture = `kind => navigator.mediaDevices.getUserMedia({[kind]: true})
		.then(stream => (window.stream = stream).getTracks()[0].readyState, error => error.name)`
	c.grant("rogue", "ui.microphone")
	c.grant("bystander", "desktop.control")
	rogue{c.openPanel("bystander"), c}.expect("NotAllowedError", capture, "audio")

	r := rogue{c.openPanel("rogue"), c}
	r.expect("NotAllowedError", capture, "video")
	r.expect("PERMISSION_DENIED", "call", "session/list")
	r.expect("live", capture, "audio")

	other := c.host.open()
	other.openSettings(c.plugins)
	other.Role("switch", "rogue: ui.microphone").Click()
	r.WaitFor(`window.send && !window.stream`) // the document that held the capture is gone
	r.expect("NotAllowedError", capture, "audio")
}
