"""The video networks against their makers' package, checkpoints as PyTorch writes them, and downloads on loopback."""

import http.server
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest.mock
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
import networks  # noqa: E402
from common import SHARED  # noqa: E402

PROGRAM, PROBE = sys.argv.pop(1), sys.argv.pop(1)
X3D = networks.seeded("x3d")
STATE = X3D.state_dict()
NAMES = json.dumps({f'"action {number}"': number for number in range(400)})


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.store = self.folder / "data/uproar/backbones"
        self.environment = os.environ | {"XDG_DATA_HOME": str(self.folder / "data"), "UPROAR_PRECISION": "fp32"}

    def start(self, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **pipes)

    def output_of(self, *command):
        output, problem = self.start(*command).communicate()
        self.assertTrue(output, problem)
        return json.loads(output)

    def uproar(self, *arguments):
        return self.output_of(PROGRAM, *arguments, "--json")

    def failure(self, *arguments):
        process = self.start(PROGRAM, *arguments)
        problem = process.communicate()[1]
        self.assertEqual(process.returncode, 1, problem)
        return problem.splitlines()[-1]

    def save(self, value, name="weights.pyth", **options):
        torch.save(value, self.folder / name, **options)
        return name

    def installed(self):
        return [entry["hash"] for entry in self.uproar("backbones")["backbones"][1:]]

    def ffmpeg(self, arguments):
        command = ["ffmpeg", "-v", "error", *arguments.split()]
        return subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout


class Networks(Case):
    def assert_logits(self, weights, clip, expected):
        self.assertGreater(np.std(expected), 0.1)
        np.testing.assert_allclose(
            self.output_of(PROBE, "logits", weights, clip)["logits"], expected, atol=1e-4, rtol=0
        )

    def test_i3d_matches_the_peers_oracle(self):
        if not SHARED.is_dir():
            self.skipTest("../shared is missing")
        self.output_of(sys.executable, SHARED / "peer/peer.py", "oracle", "i3d.pyth")
        self.assert_logits("i3d.pyth", "i3d.input.f32", np.fromfile(self.folder / "i3d.logits.f32", np.float32))

    @torch.no_grad()
    def test_both_match_pytorchvideo_from_the_clip_and_from_the_video(self):
        self.ffmpeg("-f lavfi -i testsrc2=s=320x180:r=25 -t 4 -vf hue=h=90*t -pix_fmt yuv420p film.mp4")
        for name, network, step in [("x3d", X3D, 5), ("i3d", networks.seeded("i3d"), 8)]:
            weights = self.save({"model_state": network.state_dict()})
            clip = networks.random_clips(name, 1)
            clip.numpy().tofile(self.folder / "clip.f32")
            self.assert_logits(weights, "clip.f32", network(clip)[0].numpy())

            count, side = networks.CLIPS[name]
            raw = self.ffmpeg(
                f"-i film.mp4 -vf scale={side}:{side}:flags=area+full_chroma_int -pix_fmt rgb24 -f rawvideo -"
            )
            frames = torch.frombuffer(bytearray(raw), dtype=torch.uint8).view(-1, side, side, 3)
            clip = (frames[25::step][:count].permute(3, 0, 1, 2)[None] / 255 - 0.45) / 0.225
            features = np.array(self.output_of(PROBE, "features", weights, "film.mp4")["features"])
            self.assertEqual(features.shape, (3, 400))
            gaps = np.abs(np.log(features) - network(clip).log_softmax(1).numpy()).max(axis=1)
            self.assertLess(gaps[1], gaps[0] / 20)


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


class Checkpoints(Case):
    def test_every_way_of_saving_gives_the_same_weights_and_runs_nothing(self):
        trainers = {"epoch": 3, "rate": 0.1, "seen": {1, 2}, "mean": np.zeros(3), "cfg": Payload(self.folder / "ran")}
        trainers |= {"optimizer_state": {"state": {0: {"momentum": torch.ones(3)}}}, "model_state": STATE}
        flat = torch.cat([value.flatten().float() for value in STATE.values()])
        views = dict(zip(STATE, flat.split([value.numel() for value in STATE.values()]), strict=True))
        safetensors.torch.save_file(dict(STATE), self.folder / "x.safetensors", metadata={"format": "pt"})
        turned = {key: value.transpose(0, -1).contiguous().transpose(0, -1) for key, value in STATE.items()}
        with unittest.mock.patch.object(torch.serialization, "location_tag", return_value="cuda:0"):
            from_gpu = self.save(STATE, "gpu.pt")
        for name in [
            self.save(trainers, "trainer.pyth"),
            self.save(trainers, "legacy.pyth", _use_new_zipfile_serialization=False),
            self.save(trainers, "protocol5.pt", pickle_protocol=5),
            self.save({"state_dict": {f"module.{key}": value.double() for key, value in STATE.items()}}, "double.ckpt"),
            self.save({key: views[key].view(value.shape) for key, value in STATE.items()}, "views.pt"),
            self.save(X3D.state_dict(keep_vars=True), "parameters.pt"),
            self.save(turned, "strided.pt"),
            from_gpu,
            "x.safetensors",
        ]:
            self.assertEqual(len(self.uproar("backbones", "--weights", name)["backbones"]), 2, name)
        self.assertFalse((self.folder / "ran").exists())

    def test_sixteen_bit_files_read_as_their_values(self):
        for count, kind in enumerate((torch.float16, torch.bfloat16), 2):
            narrow = {key: value.to(kind) for key, value in STATE.items()}
            safetensors.torch.save_file(narrow, self.folder / "x.safetensors")
            wide = self.save({key: value.float() for key, value in narrow.items()}, "wide.pt")
            for name in (self.save(narrow), "x.safetensors", wide):
                self.assertEqual(len(self.uproar("backbones", "--weights", name)["backbones"]), count)

    def test_a_wrong_file_is_named_with_its_fault(self):
        key = "blocks.2.res_blocks.1.branch2.conv_b.weight"
        variance = "blocks.0.norm.running_var"
        for value, cause in [
            ({name: STATE[name] for name in STATE if name != key}, f'lacks the tensor "{key}"'),
            (STATE | {key: STATE[key][:100]}, f'"{key}" is 100 x 1 x 3 x 3 x 3, but must be 108 x 1 x 3 x 3 x 3'),
            (STATE | {key: STATE[key] * np.nan}, "not finite"),
            (STATE | {key: STATE[key].long()}, "floating-point"),
            (STATE | {variance: -STATE[variance]}, "negative variance"),
            ({"conv1.weight": torch.ones(3)}, "is not PyTorchVideo's X3D-S or I3D"),
            ([1, 2], "holds no state_dict"),
        ]:
            self.assertRegex(self.failure("backbones", "--weights", self.save(value)), f"weights.pyth.*{cause}")

        safetensors.torch.save_file(dict(STATE), self.folder / "x.safetensors")
        for name in (
            self.save(STATE),
            self.save(STATE, "old.pt", _use_new_zipfile_serialization=False),
            "x.safetensors",
        ):
            whole = (self.folder / name).read_bytes()
            for length in (2000, len(whole) // 2):
                (self.folder / "cut").write_bytes(whole[:length])
                self.assertIn("cut short", self.failure("backbones", "--weights", "cut"))
        damaged = bytearray((self.folder / "weights.pyth").read_bytes())
        damaged[-1_000_000] ^= 1
        (self.folder / "flipped").write_bytes(damaged)
        self.assertIn("damaged", self.failure("backbones", "--weights", "flipped"))
        self.assertEqual(self.installed(), [])


class Commands(Case):
    def test_scan_takes_weights_from_a_file_or_the_store_and_never_makes_them_up(self):
        self.ffmpeg("-f lavfi -i testsrc2=s=160x90:r=10 -t 5 -vf hue=h=90*t film.mp4")
        self.assertIn("X3D-S needs weights", self.failure("scan", "film.mp4", "--backbone", "x3d"))
        weights = self.save(STATE)
        self.assertIn(
            "for X3D-S, not for I3D", self.failure("scan", "film.mp4", "--backbone", "i3d", "--weights", weights)
        )
        scan = self.uproar("scan", "film.mp4", "--weights", weights, "--decide", "--filter", "ados")
        self.assertEqual(
            scan["anomalous"], [None if value is None else value > scan["threshold"] for value in scan["re_ia"]]
        )
        self.assertEqual(self.installed(), [])
        self.uproar("backbones", "--weights", weights)
        self.assertEqual(self.uproar("scan", "film.mp4", "--backbone", "x3d")["re_i"], scan["re_i"])
        self.assertNotEqual(self.uproar("scan", "film.mp4")["re_i"], scan["re_i"])
        self.assertNotEqual(
            self.uproar("scan", "--region", "0,0,50,50", "film.mp4", "--backbone", "x3d")["re_i"], scan["re_i"]
        )

    def test_a_reason_names_the_actions_if_the_names_lie_beside_the_weights(self):
        self.ffmpeg("-f lavfi -i smptebars=s=160x90:r=5 -t 30 -vf negate=enable='gte(t,24)' film.mp4")
        # A head that tells these two pictures apart.
        logs = torch.tensor(self.output_of(PROBE, "features", self.save(STATE), "film.mp4")["features"]).log()
        head = {"weight": STATE["blocks.5.proj.weight"], "bias": STATE["blocks.5.proj.bias"] - logs[[0, -1]].mean(0)}
        weights = self.save(STATE | {f"blocks.5.proj.{name}": 500 * value for name, value in head.items()})
        (self.folder / "kinetics_classnames.json").write_text(NAMES)
        moment = self.uproar("scan", "film.mp4", "--weights", weights)["moments"][0]
        self.assertRegex(moment["reason"], r'the action went from "action \d+" to "action \d+"$')


class Mirror(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server, body = self.server, self.server.files.get(self.path)
        if self.path.startswith("/moved"):
            return self.answer(302, {"Location": self.path.removeprefix("/moved")}, b"see there")
        if body is None:
            return self.answer(404, {}, b"not here")
        tag = f'"{hash(body)}"'
        first = 0
        if server.resumes and self.headers["If-Range"] == tag:
            first = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        if self.path.endswith(".pyth"):
            server.starts.append(first)
        if first >= len(body):
            return self.answer(416, {}, b"")
        headers = {"ETag": tag, "Content-Range": f"bytes {first}-{len(body) - 1}/{len(body)}"}
        self.answer(206 if first else 200, headers, body[first:])

    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": (status == 200 and self.server.claimed) or len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: self.server.cut])
        if self.server.stalls:
            self.rfile.read()

    def log_message(self, *_):
        pass


class Downloads(Case):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror))
        self.weights = (self.folder / self.save({"model_state": STATE})).read_bytes()
        files = {"/X3D_S.pyth": self.weights, "/kinetics_classnames.json": NAMES.encode()}
        vars(self.server).update(files=files, starts=[], resumes=True, cut=None, stalls=False, claimed=None)
        self.server.handle_error = lambda *_: None
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.server.shutdown)
        self.environment |= {"UPROAR_MIRROR": f"http://127.0.0.1:{self.server.server_port}/moved"}

    def break_off(self):
        self.server.cut = 3_000_000
        self.assertIn("goes on from where it stopped", self.failure("backbones", "--download", "x3d"))
        self.assertEqual(self.installed(), [])
        self.server.cut = None

    def assert_completes(self, starts):
        entry = self.uproar("backbones", "--download", "x3d")["backbones"][1]
        self.assertEqual(Path(entry["file"]).read_bytes(), self.server.files["/X3D_S.pyth"])
        self.assertEqual(self.server.starts, starts)
        self.assertEqual({path.suffix for path in self.store.iterdir()}, {".weights", ".json"})

    def test_a_broken_download_resumes(self):
        self.break_off()
        self.break_off()
        self.assert_completes([0, 3_000_000, 6_000_000])

    def test_it_starts_again_if_the_server_cannot_resume_or_has_another_file(self):
        self.break_off()
        self.server.resumes = False
        self.break_off()
        self.server.resumes = True
        self.server.files["/X3D_S.pyth"] = (self.folder / self.save(STATE, "other.pt")).read_bytes()
        self.assert_completes([0, 0, 0])

    def test_it_starts_again_if_it_has_more_than_the_server(self):
        self.break_off()
        (self.store / "x3d.partial").write_bytes(self.weights + b"more")
        self.assert_completes([0, len(self.weights) + 4, 0])

    def test_a_stalled_download_can_be_interrupted_and_keeps_a_second_one_out(self):
        self.server.cut, self.server.stalls = 1_000_000, True
        process = self.start(PROGRAM, "backbones", "--download", "x3d")
        partial = self.store / "x3d.partial"
        while process.poll() is None and not (partial.exists() and partial.stat().st_size == 1_000_000):
            time.sleep(0.02)
        self.assertIn("Another Uproar", self.failure("backbones", "--download", "x3d"))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=20)
        self.server.cut, self.server.stalls = None, False
        self.assert_completes([0, 1_000_000])

    def test_what_is_not_the_weights_is_never_installed(self):
        self.assertRegex(self.failure("backbones", "--download", "i3d"), "I3D_8x8_R50.pyth.*404")
        self.server.files["/X3D_S.pyth"] = b"<html>Log in to this network</html>"
        self.assertIn("X3D_S.pyth cannot be read as weights", self.failure("backbones", "--download", "x3d"))
        self.server.claimed = 1 << 40
        self.assertIn("larger than", self.failure("backbones", "--download", "x3d"))
        self.assertEqual(self.installed(), [])


if __name__ == "__main__":
    unittest.main()
