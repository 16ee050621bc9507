package action

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/devserver"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/options"
)

// servedBundle is a bundle that a development server links, each time that Bazel has compiled it.
type servedBundle struct {
	*call
	*bundleSpec
	serve            options.Serve
	static           []string
	refreshManifests []string

	linker *devlink.Linker
	host   *host
}

func readServedBundle(begin func() (*call, error)) (*servedBundle, error) {
	c, err := begin()
	b := &servedBundle{call: c, bundleSpec: c.bundleFlags()}
	options.Register(c.flags, &b.serve)
	c.flags.StringArrayVar(&b.static, "static", nil, "/URL=PATH: a file or folder to serve as it is.")
	c.flags.StringArrayVar(&b.refreshManifests, "refresh-manifest", nil, "A manifest of react-refresh, whose own comes last.")
	err = errors.Join(err, c.parseFlags())
	b.opts = b.opts.ForDevelopment()
	return b, err
}

// runServer serves a bundle. ibazel, if that started it, tells of each build on standard input.
func runServer(ctx context.Context, begin func() (*call, error)) diag.List {
	b, err := readServedBundle(begin)
	if err != nil {
		return failure(err)
	}
	server, err := devserver.Start(ctx, b.serve, b.opts.PublicPath)
	if err != nil {
		return failure(err)
	}
	fmt.Println("Serving on", server.URL)
	publish := func(site *devlink.Site, problems diag.List) {
		server.Publish(site, problems)
		fmt.Fprint(os.Stderr, problems)
	}
	publish(b.link(ctx, server))
	if os.Getenv("IBAZEL_NOTIFY_CHANGES") != "y" {
		select {} // Until interrupted.
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch lines.Text() {
		case "IBAZEL_BUILD_COMPLETED FAILURE":
			server.Publish(nil, failure(diag.Errorf(diag.Location{}, "Bazel could not build this").WithHint("Its messages are in the terminal.")))
		case "IBAZEL_BUILD_COMPLETED SUCCESS":
			next, err := readServedBundle(begin)
			if err != nil {
				publish(nil, failure(err))
				continue
			}
			if !slices.Equal(next.Arguments, b.Arguments) {
				b = next
			}
			publish(b.link(ctx, server))
		}
	}
	return nil
}

func (b *servedBundle) link(ctx context.Context, server *devserver.Server) (*devlink.Site, diag.List) {
	if err := b.readObjects(ctx, server); err != nil {
		b.host = nil
		return nil, failure(err)
	}
	return b.linker.Link(ctx, b.host)
}

// readObjects brings the host up to date, and keeps it if only the contents of objects have changed.
func (b *servedBundle) readObjects(ctx context.Context, server *devserver.Server) (err error) {
	manifests := slices.Concat(b.refreshManifests, b.manifests)
	versions := b.versions(manifests)
	if b.host != nil {
		if current, err := b.refresh(ctx, b.host, versions); current || err != nil {
			return err
		}
	}
	if b.host, err = b.newHost(ctx, manifests, versions, b.opts); err != nil {
		return err
	}

	static := slices.Clone(b.static)
	for i, mount := range static {
		url, file, _ := strings.Cut(mount, "=")
		static[i] = url + "=" + b.disk(file)
	}
	config := devlink.Config{Options: b.opts, Base: server.Base}
	if b.refreshManifests != nil {
		config.Refresh = b.host.targets[len(b.refreshManifests)-1].Root
	}
	if config.Entries, err = b.prepare(b.bundleSpec); err == nil {
		b.linker, err = devlink.New(config)
	}
	return errors.Join(err, server.SetStatic(static))
}

// versions stands in for the digests that Bazel gives a worker. They are taken before the files are read,
// so one that Bazel writes in between is read again next time. An object that is not known yet has none.
func (b *servedBundle) versions(manifests []string) map[string]string {
	paths := slices.Clone(manifests)
	if b.host != nil {
		for _, file := range b.host.files {
			paths = append(paths, file.execPath)
		}
	}
	versions := make(map[string]string, len(paths))
	for _, execPath := range paths {
		if info, err := os.Stat(b.disk(execPath)); err == nil {
			versions[execPath] = fmt.Sprint(execPath, info.Size(), info.ModTime().UnixNano())
		}
	}
	return versions
}
