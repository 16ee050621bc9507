package action

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// runCompile compiles files and folders to one archive. It fails on an error in a target's own
// sources. An npm package is full of files that nothing imports, so its errors wait for the link,
// as all warnings do.
func runCompile(ctx context.Context, c *call) diag.List {
	var profile options.Profile
	options.Register(c.flags, &profile)
	srcs := c.flags.StringArray("src", nil, "A file or folder to compile.")
	settingsFile := c.flags.String("settings", "", "What jsld settings wrote for the target.")
	allFiles := c.flags.Bool("all-files", false, "Also compile what the package's exports cannot reach.")
	packageRoot := c.flags.String("package", "", "The folder or package.json of the npm package that the sources are.")
	packed := c.tarballFlags()
	hot := c.flags.Bool("hot", false, "Compile for a development server.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	if *hot {
		profile = options.Bundle{Profile: profile}.ForDevelopment().Profile
	}
	compiler, err := c.compiler(profile)
	if err != nil {
		return failure(err)
	}
	if packed.file != "" {
		files, err := c.unpack(packed)
		if err != nil {
			return failure(err)
		}
		return c.compilePackage(ctx, compiler, files, packed.folder(), *allFiles)
	}
	files, err := c.sources(*srcs...)
	if err != nil {
		return failure(err)
	}
	if *packageRoot != "" {
		return c.compilePackage(ctx, compiler, files, packageFolder(*packageRoot), *allFiles)
	}
	var settings project.Settings
	if *settingsFile != "" {
		data, err := c.read(*settingsFile)
		if err == nil {
			err = json.Unmarshal(data, &settings)
		}
		if err != nil {
			return failure(fmt.Errorf("reading the target's settings: %w", err))
		}
	}
	return c.compileTarget(ctx, compiler, files, settings, *hot)
}

func (c *call) compileTarget(ctx context.Context, compiler *compile.Compiler, files sources, settings project.Settings, hot bool) diag.List {
	paths := slices.DeleteFunc(files.paths(), func(path string) bool {
		mapped, isMap := strings.CutSuffix(path, ".map")
		return isMap && files.has(mapped) || resolve.IsDeclaration(path)
	})
	objects, err := compileAll(ctx, compiler, files, paths, func(string) project.Settings { return settings })
	if err != nil {
		return failure(err)
	}
	var errors diag.List
	for i, path := range paths {
		// A file of an unknown kind, such as a README that a glob took in, is an error only to import.
		if compiler.Handles(path) {
			errors = append(errors, objects[i].Diagnostics(path)...)
		}
	}
	if errors.Failed() && !hot { // A development server shows errors in the page, so its build must get that far.
		return slices.DeleteFunc(errors, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	return c.writeArchive(paths, objects)
}

func compileAll(ctx context.Context, compiler *compile.Compiler, files sources, paths []string, settings func(path string) project.Settings) ([]*object.Object, error) {
	return mapParallel(ctx, paths, func(path string) (*object.Object, error) {
		contents, err := files.read(path)
		if err != nil {
			return nil, err
		}
		return compiler.Compile(compile.Input{Path: path, Contents: contents, Settings: settings(path), ReadSibling: files.read}), nil
	})
}

// profileKey is the cache key of a compiler.
type profileKey string

func (c *call) compiler(profile options.Profile) (*compile.Compiler, error) {
	const size = 1 << 20
	key := profileKey(fmt.Sprintf("%#v", profile))
	if compiler, found := c.cache.Get(key).(*compile.Compiler); found {
		return compiler, nil
	}
	compiler, err := compile.New(profile)
	if err == nil {
		c.cache.Put(key, compiler, size)
	}
	return compiler, err
}
