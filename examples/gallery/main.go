//go:build !js

// Gallery shows every component in every state, beside its source. It uses the
// suite's public packages only.
//
//	go run ./examples/gallery
//	go run ./examples/gallery --export public --base /gallery/
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/pkg/browser"

	"github.com/interlock/interlock/examples/gallery/pages"
	"github.com/interlock/interlock/web/site"
)

var (
	addr   = flag.String("addr", "127.0.0.1:7421", "listen on `HOST:PORT`; port 0 picks a free one")
	noOpen = flag.Bool("no-open", false, "do not open a browser")
	export = flag.String("export", "", "write a static site into `DIR`, and exit")
	base   = flag.String("base", "/", "the site's `PATH` from the server's root, such as /gallery/")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("gallery: unexpected argument %q", flag.Arg(0))
	}
	if err := run(); err != nil {
		log.Fatal("gallery: ", err)
	}
}

func run() error {
	gallery, err := site.New(context.Background(), site.Config{
		Package:     "github.com/interlock/interlock/examples/gallery/wasm",
		Name:        "Interlock Gallery",
		Description: "Dialogs, pickers and consent prompts for go-app, beside their source.",
		Styles:      pages.Styles(),
		Routes:      pages.Routes(),
		Base:        *base,
		Shell:       pages.Shell,
		ThemeKey:    pages.ThemeKey,
	})
	if err != nil {
		return err
	}
	if *export != "" {
		if err := gallery.Export(*export); err != nil {
			return err
		}
		fmt.Printf("Wrote %s. Serve it at %s\n", *export, gallery.Base())
		return nil
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return err
	}
	link := (&url.URL{Scheme: "http", Host: listener.Addr().String(), Path: gallery.Base()}).String()
	fmt.Println(link)
	if !*noOpen {
		browser.Stdout = os.Stderr
		go func() {
			if err := browser.OpenURL(link); err != nil {
				log.Print("could not open a browser, so open the link yourself: ", err)
			}
		}()
	}
	return (&http.Server{Handler: gallery, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
