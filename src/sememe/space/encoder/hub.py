"""Downloads an encoder from Hugging Face into that client's own cache."""

import re
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.storage import file_digest
from sememe.progress import log

WEIGHTS = "model.safetensors"
FILES = ["config.json", "modules.json", "sentence_bert_config.json", "tokenizer.json", WEIGHTS]
FILES += ["*_Pooling/config.json", "*_Dense/config.json", f"*_Dense/{WEIGHTS}"]
SETTINGS = ["config_sentence_transformers.json", "tokenizer_config.json"]  # In a pinned revision they change nothing.
REVISIONS = {"sentence-transformers/LaBSE": "836121a0533e5664b21c7aacc5d22951f2b8b25b"}


def download_encoder(name: str) -> Path:
    """The folder that holds a model's files, at its pinned revision if it has one, and otherwise at its latest."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    revision = REVISIONS.get(name)
    try:
        if not try_to_load_from_cache(name, WEIGHTS, revision=revision):
            log.info("Fetching %s from Hugging Face. This happens once, and resumes if it is interrupted.", name)
            _download_weights(name, revision)
        wanted = FILES if revision else FILES + SETTINGS
        return Path(snapshot_download(name, revision=revision, allow_patterns=wanted))
    except Exception as error:  # The hub passes on whatever its HTTP client raises.
        reason = str(error).strip().partition("\n")[0]
        raise SememeError(
            f"The space {name!r} is no file or folder, and Hugging Face did not serve it ({reason}). Check the name "
            "and the connection, or copy the model from another machine and pass its folder to --space."
        ) from error


def _download_weights(name: str, revision: str | None) -> None:
    """Put the weights where the client looks for them. It would itself throw away what a stopped run has fetched."""
    from filelock import FileLock
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get, repo_folder_name
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    url = hf_hub_url(name, WEIGHTS, revision=revision)
    about = get_hf_file_metadata(url)
    if not re.fullmatch("[0-9a-f]{64}", about.etag or ""):  # Only large files are named by their SHA-256.
        return
    blob = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=name, repo_type="model"), "blobs", str(about.etag))
    blob.parent.mkdir(parents=True, exist_ok=True)
    part = blob.with_suffix(".resumable")
    with FileLock(blob.with_suffix(".lock")):
        if blob.exists():
            return
        with part.open("a+b") as file:
            if file.tell() < (about.size or 0):
                http_get(url, file, resume_size=file.tell(), headers=build_hf_headers(), expected_size=about.size)
        if file_digest(part).hex() != about.etag:
            part.unlink()
            raise ValueError("what arrived has the wrong checksum")
        part.replace(blob)
