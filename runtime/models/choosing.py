"""Which model a run uses, from what the operator named and the credentials at hand."""

import re
from urllib.parse import urlsplit

from webmorph.events.dialogue import ModelChoice, Provider
from webmorph.events.errors import WebMorphError
from webmorph.events.urls import absolute
from webmorph.runtime.models.keys import ENDPOINT_KEY, has_anthropic_credential, has_openai_credential

DEFAULT_IDS: dict[Provider, str] = {"anthropic": "claude-opus-5-5", "openai": "gpt-5.5"}
_FAMILIES: dict[Provider, str] = {"anthropic": r"claude-", "openai": r"(ft:)?(gpt-(?!oss)|chatgpt-|codex-|o\d)"}


def choose_model(provider: str | None, model_id: str | None, base_url: str | None) -> ModelChoice | None:
    """None if nothing is named and no credential is found. A model that is named is chosen even without its key."""
    named = None if provider is None else _provider_named(provider)
    if model_id is not None and not re.fullmatch(r"[!-~][ -~]{0,255}", model_id):
        raise WebMorphError("--model-id takes a model's id as its provider spells it, such as claude-opus-5-5.")
    if base_url is not None:
        return _endpoint(named, model_id, base_url)
    if model_id is not None:
        return ModelChoice(_provider_of(model_id, named), model_id)
    found = named or _provider_with_credential()
    return ModelChoice(found, DEFAULT_IDS[found]) if found else None


def _provider_named(name: str) -> Provider:
    for provider in DEFAULT_IDS:
        if provider == name.lower():
            return provider
    raise WebMorphError("--model-provider is anthropic or openai. For any other, give --model-base-url and --model-id.")


def _provider_with_credential() -> Provider | None:
    if has_anthropic_credential():
        return "anthropic"
    return "openai" if has_openai_credential() else None


def _provider_of(model_id: str, named: Provider | None) -> Provider:
    maker = next((provider for provider, family in _FAMILIES.items() if re.match(family, model_id)), None)
    if maker and named and maker != named:
        raise WebMorphError(f"{model_id} is a model of {maker}, not of {named}. Leave out --model-provider.")
    if provider := named or maker:
        return provider
    raise WebMorphError(
        f"The id {model_id} does not say who provides it. Add --model-provider anthropic or openai, "
        "or --model-base-url for a server such as Ollama."
    )


def _endpoint(provider: Provider | None, model_id: str | None, base_url: str) -> ModelChoice:
    # The URL is logged once it is chosen. Until it is known to hold no secret, no message repeats it.
    url = absolute(base_url)
    if url is None:
        raise WebMorphError("--model-base-url takes an http(s):// URL, such as http://localhost:11434/v1.")
    if "@" in urlsplit(url).netloc or "?" in url:
        raise WebMorphError(f"--model-base-url may hold no user name, password or query. Put a key in {ENDPOINT_KEY}.")
    if provider == "anthropic":
        raise WebMorphError(
            "--model-base-url is for servers that speak OpenAI's Chat Completions. "
            "Leave out --model-provider, or set ANTHROPIC_BASE_URL for a gateway to Anthropic."
        )
    if model_id is None:
        raise WebMorphError("--model-base-url needs --model-id, the name by which that server knows the model.")
    return ModelChoice("openai", model_id, url.rstrip("/").removesuffix("/chat/completions"))
