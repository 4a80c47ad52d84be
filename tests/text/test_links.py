import sys

import pytest

from arena.text import links

SITE = "https://example.org"


def found(text):
    return [text[start:end] for start, end in links.web_addresses(text)]


@pytest.mark.parametrize(
    ("around", "path"),
    [
        ("The idea is set out at {} in full", "/wiki/Tram_(vehicle)"),
        ("(See {}.)", "/wiki/Tram_(vehicle)"),
        ("See ({}), or not", "/a"),
        ("'{}'", "/a"),
        ("“{}”", "/wiki/Children’s_library"),
        ("{}: it is long", "/wiki/St_Mary's_Church"),
        ("{}—it is long", "/wiki/Zürich–Baden"),
        ("Is it {}?", "/wiki/Трамвай?a[]=1&b=%20#c"),
        ("详见 {}，里面有数据。", "/wiki/有轨电车"),
        ("详见{}。", "/wiki/卡尔·本茨"),
        ("（{}）和《别的》", "/a"),
        ("{}、还有", "/a"),
        ("{},里面有数据", "/a"),
        ("详见{}里面有数据", ""),
        ("详见{}里面有数据", "/a.html"),
        ("详见{}这个页面", "/p?id=12"),
        ("详见{}.里面有数据", "/s/AbC1d"),
        ("详见{}里面有数据", "/wiki/%E8%BD%A6"),
        ("详见{}。", "/wiki/Python语言"),
        ("详见{}。", "/s?q=5G网络"),
        ("详见{}。", "/files/2024年Q1报告"),
        ("详见{}。", "/files/API文档.pdf"),
        ("{}\u202egpj.exe", "/a"),
        ("{}👍", "/a"),
    ],
)
def test_an_address_is_found_whole_and_alone(around, path):
    assert found(around.format(SITE + path)) == [SITE + path]


def test_each_address_is_found_once():
    addresses = [f"{SITE}/copy/http://example.com/a", "HTTP://bücher.example:8080/", "https://例子.中国/路"]
    addresses += ["https://www.例子.中国", "https://my_town.example.org/a_b"]
    assert found("；".join(addresses)) == found(",".join(addresses)) == addresses


def test_nothing_but_http_and_https_counts():
    assert found("ftp://a.org //a.org www.a.org mailto:a@a.org javascript:alert(1) https:// http:a.org") == []


def test_without_the_library_text_stays_plain(monkeypatch):
    monkeypatch.setitem(sys.modules, "linkify_it", None)
    monkeypatch.setattr(links, "_finder", links._finder.__wrapped__)
    assert found(SITE) == []
