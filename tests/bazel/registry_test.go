package bazel_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

const (
	token    = "t0ken-for-the-private-scope"
	password = "pa55word/for+the:basic-scope"
)

// registry is an npm registry on loopback, with the packages in testdata/registry.txtar.
type registry struct {
	*httptest.Server
	tarballs map[string][]byte // by path

	lock    sync.Mutex
	fetched []string
}

func startRegistry(t *testing.T) *registry {
	archive, err := txtar.ParseFile("testdata/registry.txtar")
	check(t, err)
	packages := map[string]map[string][]byte{}
	for _, file := range archive.Files {
		folder, name, _ := strings.Cut(file.Name, "/")
		if packages[folder] == nil {
			packages[folder] = map[string][]byte{}
		}
		packages[folder][name] = file.Data
	}

	r := &registry{tarballs: map[string][]byte{}}
	versions := map[string]map[string]any{}
	r.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name := request.URL.Path[1:]
		if !authorized(request) {
			http.Error(w, "wrong credentials", http.StatusUnauthorized)
		} else if tarball, found := r.tarballs[name]; found {
			r.lock.Lock()
			defer r.lock.Unlock()
			r.fetched = append(r.fetched, path.Base(name))
			_, _ = w.Write(tarball)
		} else if known := versions[name]; known != nil {
			latest := slices.Max(slices.Collect(maps.Keys(known)))
			_ = json.NewEncoder(w).Encode(map[string]any{"name": name[max(strings.Index(name, "@"), 0):], "versions": known, "dist-tags": map[string]string{"latest": latest}})
		} else {
			http.NotFound(w, request)
		}
	}))
	for _, files := range packages {
		var fields map[string]any
		check(t, json.Unmarshal(files["package.json"], &fields))
		name, version := fields["name"].(string), fields["version"].(string)
		if scope, _, _ := strings.Cut(name, "/"); scope == "@token" || scope == "@basic" {
			name = scope[1:] + "/" + name // Each of these has a registry of its own.
		}
		address, tarball := name+"/-/"+path.Base(name)+"-"+version+".tgz", pack(t, files)
		fields["dist"] = map[string]string{
			"tarball":   "http://" + r.Listener.Addr().String() + "/" + address,
			"integrity": integrity(tarball),
		}
		if versions[name] == nil {
			versions[name] = map[string]any{}
		}
		versions[name][version], r.tarballs[address] = fields, tarball
	}
	r.Start()
	t.Cleanup(r.Close)
	return r
}

// authorized also refuses credentials that are sent where they do not belong.
func authorized(request *http.Request) bool {
	switch header := request.Header.Get("Authorization"); strings.Split(request.URL.Path, "/")[1] {
	case "token":
		return header == "Bearer "+token
	case "basic":
		user, given, _ := request.BasicAuth()
		return user == "builder" && given == password
	default:
		return header == ""
	}
}

// downloads returns the tarballs that were fetched since the last call.
func (r *registry) downloads() (names []string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	names, r.fetched = r.fetched, nil
	return names
}

func integrity(tarball []byte) string {
	digest := sha512.Sum512(tarball)
	return "sha512-" + base64.StdEncoding.EncodeToString(digest[:])
}

func pack(t *testing.T, files map[string][]byte) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		check(t, archive.WriteHeader(&tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(files[name]))}))
		_, err := archive.Write(files[name])
		check(t, err)
	}
	check(t, archive.Close())
	check(t, compressor.Close())
	return packed.Bytes()
}
