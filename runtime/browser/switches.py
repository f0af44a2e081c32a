"""How Chromium is started. A switch replaces Playwright's of the same name, and so repeats its values."""

_ENABLED = ("WebMCP", "SkipListAccountsWithoutGaiaCookies")
_DISABLED = (
    # Each would start one more process for every fresh page, which is a third of the cost of opening it.
    *("SpareRendererForSitePerProcess", "InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # The browser's own requests.
    *("AimEnabled", "AutofillServerCommunication", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    # What Playwright cannot work with.
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("PaintHolding", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
    *("msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn"),
)
_MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"

SWITCHES = (
    # Outside a page's own proxy there is no network: no name resolves, and nothing is sent by UDP.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--no-proxy-server",
    "--disable-gpu",
    f"--enable-features={','.join(_ENABLED)}",
    f"--disable-features={','.join(_DISABLED)}",
)
# Not asked for, rather than refused: many a page puts a placeholder's address in place of an image that fails.
UNSEEN_SWITCHES = (f"--blink-settings=imagesEnabled=false,{_MOUSE}",)
# As wide as an unseen page, so that a site lays out the same controls when a person's steps are repeated.
SEEN_SWITCHES = ("--window-size=1280,860",)
