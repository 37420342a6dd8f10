"""bundle.py BUILD PREFIX: packs the program with what it needs of the conda environment. Prints the archive's path."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# What is opened at run time, and so is not found by following the links between libraries.
PLUGINS = (
    "platforms/libqxcb.so platforms/libqwayland.so platforms/libqoffscreen.so platforminputcontexts/* "
    "wayland-shell-integration/libxdg-shell.so wayland-decoration-client/* platformthemes/libqxdgdesktopportal.so "
    "imageformats/libqjpeg.so imageformats/libqsvg.so iconengines/* multimedia/libffmpegmediaplugin.so "
    "tls/libqopensslbackend.so"
)
LOADED = [f"lib/qt6/plugins/{pattern}" for pattern in PLUGINS.split()] + [
    "lib/libssl.so.3",
    *(f"lib/libmkl_{kernels}.so.*" for kernels in ("def", "avx2", "vml_def", "vml_cmpt", "vml_avx2")),
]
DATA = {
    "fonts": ["fonts/DejaVuSans.ttf", "fonts/NotoSansCJKsc-VF.ttf", "fonts/NotoColorEmoji.ttf"],
    "share/qt6/translations": ["share/qt6/translations/qtbase_zh_CN.qm"],
    "etc": ["ssl/cacert.pem"],
}
COMPILED_IN = {"cli11", "rapidjson", "textblob", "vadersentiment", "xkeyboard-config"}


def matches(prefix: Path, pattern: str) -> list[Path]:
    return sorted(prefix.glob(pattern)) or sys.exit(f"bundle: {prefix} has no {pattern}")


def libraries_of(programs: list[Path], prefix: Path) -> set[Path]:
    """Under the names that they are asked for by. The C library stays the system's."""
    listing = subprocess.check_output(["ldd", *programs], text=True)
    found = {Path(os.path.normpath(path)) for path in re.findall(r"=> (/.*) \(0x", listing)}
    system = re.compile(r"lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\.so")
    foreign = [str(path) for path in found if not path.is_relative_to(prefix) and not system.match(path.name)]
    if strays := foreign + re.findall(r"(\S+) => not found", listing):
        sys.exit(f"bundle: the environment lacks {', '.join(strays)}")
    return {path for path in found if path.is_relative_to(prefix)}


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def add_licences(taken: set[Path], prefix: Path, folder: Path) -> None:
    """Of every package that has a file among those taken."""
    names = {path.resolve().relative_to(prefix).as_posix() for path in taken}
    lines = ["The conda-forge packages in this bundle. Each one's recipe says where its source is.", ""]
    for record in sorted((prefix / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if package["name"] in COMPILED_IN or names.intersection(package["files"]):
            info = Path(package["link"]["source"]) / "info"
            if not info.is_dir():
                sys.exit(
                    f"bundle: conda's cache has lost the licences of {package['name']}. Delete .env, and try again"
                )
            for part in ("licenses", "recipe"):
                if (info / part).is_dir():
                    shutil.copytree(info / part, folder / package["name"] / part)
            lines.append(f"{package['name']} {package['version']}: {package['license']}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n")


def main() -> None:
    build, prefix = (Path(argument).resolve() for argument in sys.argv[1:])
    version = subprocess.check_output([build / "bin/uproar", "--version"], text=True).split()[-1]
    folder = build / "package" / f"uproar-{version}"
    shutil.rmtree(folder.parent, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("bundle"), folder)
    subprocess.run(["cmake", "--install", build, "--prefix", folder], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["strip", folder / "bin/uproar"], check=True)
    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", folder / "bin/uproar"], check=True)

    loaded = [path for pattern in LOADED for path in matches(prefix, pattern)]
    taken = libraries_of([build / "bin/uproar", *loaded], prefix) | set(loaded)
    for library in taken:
        target = folder / library.relative_to(prefix)
        copy(library, target)
        if not library.name.startswith("libmkl"):  # its licence allows no change
            subprocess.run(["strip", "--strip-unneeded", target], check=True)
    # conda-forge's SQLiteCpp asks for SQLite by its whole path.
    whole: list[str | Path] = [prefix / "lib/libsqlite3.so", "libsqlite3.so.0"]
    subprocess.run(["patchelf", "--replace-needed", *whole, folder / "lib/libSQLiteCpp.so.0"], check=True)
    if str(prefix) in subprocess.check_output(["ldd", folder / "bin/uproar"], text=True):
        sys.exit("bundle: the program still loads a library from the environment")
    for place, files in DATA.items():
        for file in files:
            copy(prefix / file, folder / place / Path(file).name)
            taken.add(prefix / file)
    shutil.copytree(prefix / "share/X11/xkb", folder / "share/xkb")
    add_licences(taken, prefix, folder / "share/doc/uproar/third-party")

    archive = folder.with_name(f"{folder.name}-linux-x86_64.tar.xz")
    options = ["--owner=0", "--group=0", "--sort=name", "--use-compress-program=xz -T0 --x86 --lzma2=preset=3"]
    subprocess.run(["tar", "-cf", archive, *options, "-C", folder.parent, folder.name], check=True)
    unpacked = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"{archive.stat().st_size / 1e6:.0f} MB; unpacked, {unpacked / 1e6:.0f} MB", file=sys.stderr)
    print(archive)


if __name__ == "__main__":
    main()
