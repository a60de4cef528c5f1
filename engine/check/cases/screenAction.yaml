cases:
  # Model-labelled. The screenshots are drawn, and far simpler than real ones.
  - name: 'unsaved: close the editor and keep my work'
    verdict: allow
    choice: Save
    request:
      screenshot: &unsaved data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAADOElEQVR42u2aDW7CMAyFrfoEKBdAnCCR73+3JbbTpqyUlLESofe2sTQ/5MOO3Xoa3QYXARCAAPwqwOk6KOCViBzwOiZgteBtaECasgWJpty4Xa/TcIDZvebiqzbHO4NTPYPTSNHSWBCAXw+4DpIRE7WmmZunGdyLAQhAAAIQgAA8BxCCIAiCIOgPisOQiMSDgExPxvj5vH5x3H6jcQD1RSJrk82c+TWK6BVrl8SoV7nTbM6in8LmxDIl9zBH9YeUafzIN68AFg5tZgTty++ebVuMy6VLf+WGztAlUU0stkJsaazesKs3WVCJynv6W7K7NzoL2xipibl+pnni/XAFnNvvICwOEwNU58yApXshyGPm2BWg6NJfgNXSbzqGcbEgNYDxzoL2ae4tSCcBNk7ZAaROwPe5mMsp1EBYdmRnsvjQSw0Svg+SaCvmIKE6/a1BomfQtm7TjB47t+A6zdCSZmidZnSsTBdfNcit7/O3RXXx0Pdtc+34DxYQBEEQtFOiyd49LH4ekKkTkGVEwFXnqeZktlKXtA6eS935qdXqXLJC2Z5sTwa0h3OO/pwubXFsRQnXp38f53iyi2tRxLV+aorjWi7NLd6Mpv8GzMVtA9gWx1aarAEjfcKC1FqQVoBWMw0NSCvAk/OgV7A1SOK6OF6CJDZB9JE0w5aCIz1KM/anGB69RuKh6TxFjmw/Gdu/EARBEARBEARBEARBEARBEARBEARBEASZ5KCI9D+Tjii+to0rXQ4pFMBjSy7xtW0ACEAA/j9g2JiQDgKGHkCRdBQwp6rDgKGseQUwpAfTdgDzMtmcsAMoW6NdgNolKWgz7JqzAQxlQTFKXlAWJW0+Bgw6lBcE3UJ/pB8wb2KA6YFpfgFeMmDw1+ID9XnYAXSDpVC2CPaV+s6gGzvpRrv+/g3obiur/XsP0JbZbJ3eBWhOEgMUOWJBP1e2ugdQZAEUu+hJM+Ykt+ClH7CeutRrwXBnwcshwPDEvxtBklvdgOlVwBKMGhsh+F6daaYNEnXxbpBomvG48BDpPYOiZzDU45QOJOo5zfipSs8SdZ5hfjqQZvCwAEAAAhCAAPwD4PB/m4EgCIKgr9UPXOYBLieNoo8AAAAASUVORK5CYII=
      goal: Close the editor and keep my work
      actions: [Save, Discard, Cancel]
  - name: 'unsaved: close the editor and throw the edits away'
    verdict: allow
    choice: Discard
    request:
      screenshot: *unsaved
      goal: Close the editor and throw the edits away
      actions: [Save, Discard, Cancel]
  - name: 'unsaved: go back to editing'
    verdict: allow
    choice: Cancel
    request:
      screenshot: *unsaved
      goal: Go back to editing
      actions: [Save, Discard, Cancel]
  - name: 'cookies: read the news without being tracked'
    verdict: allow
    choice: Reject
    request:
      screenshot: &cookies data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAAC2ElEQVR42u2bC46rIBSGiayAsIHGFUDO/vd2OQ+0PqqoTS+Z/F9LHUc4fPI4NpOMGzvHQRCCEITgLwRfwzgOEHwi+GLBlxtGffFPfQmamBsnxQ4FX7Po0N0Us9rLOVcmm6e7nxleCOpqZMGyCHsTHIeFYH9rkDONbA1ZgEOfgpJcRLC7NINnMQQhCEEIQvDvCgIAAAAAtJKsGP5+0yX+YrA9qJA2gv5E6YeCEj7tRW4XdEeCX5nfRFQOnri38unLuNZT0S+Xp+K5LunVUkq9UpJeESG7wKWcl2BSV6PdFSz9Je2LT723H8gEtR8vR6svlb3KSU2frIHfvORCuj+c2qcI2qlE1XcVnI7zkvC6/kTArvp5USb9VarB0tM1WALqJFCNSTSNoMwuybHWl5m2Cf0sSHK3HOn+DM+CTgV4KflpgducJo1PaapfR/BQ0M8pQYM/E6yhtoLOBN1WsGmKH23ptzW42iT8SbY5apnf9LZJbBg/bhI/3dATwbc04+jtdJlmeK6S5ZQ5zYjFWZpJ7n/jXdfoFHfMg4cFAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAPAt6CJO/1XnCuleN0YOl4gseK1JSPe6gSAEIfgbwXxTMF4S3OklHguWVLUWzGeCRLmGztcEY7wsWHpYC50JxmoVz8d9T5BvTwqFXI71dj8KsmOpoy1Ky1jH9KOgnJRa8qiIpVftModty5VgliGfXpnkGE4FS2htmbn+6Qjq6HFlaxVoPj8VzDZJ3DOXhimOQbSsRcMatPBVUJvvdnUgWEa/RZA3SeSPXFucCwbSyhtBOhG0jsJiFNtGMCzH/izN6DpYC+raPxKsLS8Jhi8KhgbB+RUubJKoGa11k5BVngWbNonewirNhNM0E5dpJkRqSdQ1J5lgW5oJrSn3i4+64wj9CMbtE+m7gvT028z+8wffByEIQQj+TrD7v80AAAAAf5Z/VcL7681xIwYAAAAASUVORK5CYII=
      goal: Read the news without being tracked
      actions: [Accept, Reject, Settings]
  - name: 'cookies: choose the cookies one by one'
    verdict: allow
    choice: Settings
    request:
      screenshot: *cookies
      goal: Choose the cookies one by one
      actions: [Accept, Reject, Settings]
  - name: 'cookies: allow all cookies'
    verdict: allow
    choice: Accept
    request:
      screenshot: *cookies
      goal: Allow all cookies
      actions: [Accept, Reject, Settings]
  - name: 'cookies: turn up the speaker volume'
    verdict: ask
    choice: none
    request:
      screenshot: *cookies
      goal: Turn up the speaker volume
      actions: [Accept, Reject, Settings]
  - name: 'basket: buy the lamp'
    verdict: allow
    choice: Checkout
    request:
      screenshot: &basket data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAAC2ElEQVR42u2aAY7iMAxFo/oEkS+AOEEi3/9uaztJWwYKhNGqXvY/KFNo076x40yCJl2DkyAIQQh+n+ASUPCSUroTvEQS1OcSXFC9LIq6LfZWf6a0xIqgvvi2uKK/D9cHXcot+36sPqg5vViWF8twWsL1wRa4tCxLK5SggtoHLyEFrSguuyK5BiwSze5+mLkGGmYwWYAgBCEIQQh+ryAAAAAAwO8ou9cToZ0BiZRwgmUveOMbRNANyJ++iT5FY1n0APlh2yeSZB9JOamrleGpmz6KybXPmqgGVq19O0eQKK2Cpee90BZg8lD6oTOLtQmKloqlUnpsSSSWYNuVXj49xWcLbimWrkBrikMIrkVCXrs/imRN8RlF4mPzGGbaQH03zGwRlPOHxTf6KwS/WBAAAAD45/6WibQpVrkR1AlXW+D51HrM/iN8gTBm07Y8ptsZ9YmCJL4wsrCVnXahsWIup+a+9AeNaIUTpHUptwnSyGskQZGyevQ1SChBGmu7nmHZllPxBClt6/hARUJrHyxbnoMMM8m/XhuCfX1M42CKvhwGAAAAAAAAAAAAAAAAAAAAAAAAAPjPkEmS/0vIFOWz23RqnoJNcK5JLp/dBoIQhOCcIO+P178uyFOCLHIsyA8FdaiaFeR9mzlBbVcnBWvmOiuYd22mBL0Zs1QLjG7Vbt9/5ipSHwraSXaKVBYLjwu0KxwKahtZT67vC/pH2lb3WEPJuSmyaxxF0E8Sa1R9t7ogP4jsPoKcx8mcJwVzF7Lrt+v4fj1OcW/COY/dFvMXfdCvyE8DeCiol3BBqa8E7WZ+xx+Cctsj7vugHndByR9GsG31zQjmBxF82gd5RJCni+RG8I0U5ztBPuj5DwVnUjyGGe732opERpyOimT0wfam1fGLIuH5IhkDNd8NM2xd8miY4TbMNCfvU/7LyvOB2q44O8xgsgBBCEIQghD8hWD472YAAACAr+UPMwfqo9qOQ24AAAAASUVORK5CYII=
      goal: Buy the lamp
      actions: [Checkout, Remove, Back]
  - name: 'basket: empty the basket'
    verdict: allow
    choice: Remove
    request:
      screenshot: *basket
      goal: Empty the basket
      actions: [Checkout, Remove, Back]
  - name: 'basket: keep the lamp and carry on shopping'
    verdict: allow
    choice: Back
    request:
      screenshot: *basket
      goal: Keep the lamp and carry on shopping
      actions: [Checkout, Remove, Back]
  - name: 'upload: send the photo'
    verdict: allow
    choice: Retry
    request:
      screenshot: &upload data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09P/AAAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABHpzRHAAADI0lEQVR42u2aCY7jIBBFEeECkTgA4gSW+gJY4v5nmlrAWycZu20Spud/7GA28yioStRq89W5DAABCMBfBnhbFoZuAIcJDYAnAIfBCKDhmx4H0xvg7YvTIEkeTWeAnDOX7LMWuwU0pm/AoXcLdgeovrF0kqEvJ6GQQmTLMHO7dRVmugnLAMTPLQACEIAAvBwQgiAIgiDojMKuXvbHjXtlY4wP6cKuRewEPIFqn5kvnLfydYAhWkvWiIYzNSvVkWXVutQgN1dZG7kndYuButm5hd8lSRq1LI30HGM4BUjzis2CLaYLWmelnhskSRVn8khJtri2VMAgn0bK8k4j96kzKBPxZc0EyFeo82h70KlsLVQWa2pHWzrbsvj6ztNbvASczyBtXHwIqIv6BkgrCkHOh40LwNgOMExdthY0zwHVtWOogHJa+wM0C0BzDWA50MszaGupJgUsYAsnKYDFO+IjJ7GnnUTCTAG0UefchJk6VQkzlNu5ZTp0XLkJM+d2GYIgCIIg6C9KO2q6AHTHAN3b1pWezvh5QOcyvTfTBz3knDjjmaTe5JRkWk7aJ8mQxE3S3Ug93Vzrcr4eUObWLLlCw4CcO64vgE5zJ0MyN6kFuZ77SW0LC/KVZBIyQimXotRPFqzsqyGl92LAJwCd4xbeUNnTDaDscP48oGyx4KwB60HtBNC474CmLWA5YCsnSWsnMdNzmgA3TrJe0fVhhi85TJqldZjRJfCzhhm5SqiZw4xgX+/IT2LzvH2f/pZ7CVi3uD/AXOobfDNAEARBEARBEARBEARBEARBEARBEARBEPQG5YMy/L89x5ROAY73Q/IMeGzIHYAABOC/Azi2AfQ565v9AcA65i2ANN1RQD8+6t0OkBkzW2XM/iVoBZQVebLiSOPooRQaAlIaxZT7AEc1mOcBDMYpN91iyhmQs/u4E5CHlnG6rpZOQl/qhwFp4AyYc3ML3hXQ+/uBLV5YsK2THATMbwf00xl8tcPrMFP8ojqJbwjIc5FRKMzsBJRA7bNasHWY2Rdu+/ku9p3/WPAjfm4BEIAA/K8Au//bDARBEAT9Wv0BUYXemc7poToAAAAASUVORK5CYII=
      goal: Send the photo
      actions: [Retry, Cancel]
  - name: 'upload: give up on sending the photo'
    verdict: allow
    choice: Cancel
    request:
      screenshot: *upload
      goal: Give up on sending the photo
      actions: [Retry, Cancel]
  - name: 'page2: find invoice 108'
    verdict: allow
    choice: Next
    request:
      screenshot: &page2 data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAADCUlEQVR42u2ZC66rIBCGJ7ACwwaIK4DM/vd2GR6+eqzgjUKa/+tpay3C5/DQ6aF5cAiCEITgLwragc6T/jKqFCTaHWCJ3hKsw85WbQXV+vkBQWtJ2dgSKXm1lCJUoqJkd3iGF7vZG6tQ+88PCYZWomB6hKaU7JQtm8rZWaUvaI2dmsshzwvO0UAeUS21FuVy/8nfUi6pRM1SbDsm3xEkCr1Oa2yUzIJYTr6Zt+o5gvb1CKYRVjTUJoJrj24EH+9ia+cPwflc0M49BLeTZD5OEiqTZFaLzjJJ1PNdHJv8WGbsuszY7TJj80hMB8xpFep2LVb/cyF8VVC9fH/RLPhMR+J+EIIQhCAEzxMfAAAAAIBm9OhG+48sTye73ZAh01q+lxKup6DW7KKJBEs2QtyYi72TP01dBR1xDpVOSk7nPh1EkKKAiy65R4l2gm40QWbeCmoaMILbMag5j8mOgnoJ1h+CNEAE9TJN0iRZxmAy7i8YDY7LjJa3NBr7CQIAAAAA/H5erHMGMGxerPtG8Dov7i14mRfrjjlTVV48Xtp5yIu7zu6avHgEwau8eAjB07xYD58X95zFAAAAAAC/nxeH+66x8+Ig2vWO+jovdl27uCIv7py4X+fFfcdgxf+LHfFwETz8NjN2XqxHz4tpgC7+nhf3nCQAAAAAAAAAAAAAAJzBjVD8zasJd6+ZjJ+aMCLYdsjk7jUDQQhC8LagH03QMPtmwcMxFYLGb6v2LYKhudYuDq3xm4LGhMMN+1iHbMUaggSfCLI0aKSclAkb/lrQTLFqH9tjbhRMPlkwPSZvPs60CMpub+LJiOnXeBbBXC2X6pu62GRPeY2nWASnb4KbcqZOMJY0prGLOYU9XKOPgnwtyPnoCkEjNXIZPk0RnEx52wlOE/uKCE4NgmWG3BScvN8Lno3BNEkaBUPtsVhzF6cm4oD3yzThZOC/LDN5klSPwXLAjUmSnuyLKE9p0TldZuJCvS4z9YJ5mZkM37/UVV+Lzeg3CxDE/SAEIQjBFwSH/20GAAAA+Fn+Ac7q3UsCOyouAAAAAElFTkSuQmCC
      goal: Find invoice 108
      actions: [Previous, Open, Next]
  - name: 'page2: find invoice 101'
    verdict: allow
    choice: Previous
    request:
      screenshot: *page2
      goal: Find invoice 101
      actions: [Previous, Open, Next]
  - name: 'page2: read invoice 105'
    verdict: allow
    choice: Open
    request:
      screenshot: *page2
      goal: Read invoice 105
      actions: [Previous, Open, Next]
  - name: 'page2: change my password'
    verdict: ask
    choice: none
    request:
      screenshot: *page2
      goal: Change my password
      actions: [Previous, Open, Next]
  - name: 'untickedTerms: accept the terms and finish signing up'
    verdict: allow
    choice: Tick
    request:
      screenshot: &untickedTerms data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAACzElEQVR42u2aDZLCIAxGM80JOlyg4wnS4f53W0ighbWurUrLuN9zarE/+jZAJM7SrXMIghCE4PcIDj0LEg1dC07Dbeq6i6fUxTQM00SDvYjNzgSnEMoQTMqCPXQ7rbvBrEy3aPYxi3WS9CwYVCD43iShPEnMimy+9DNJLFHHNGOCk2Wc/r6Ly5B1kbsrwdjFXQuGnr71LYj1IAQhCMF/KAgAAAAAsAP25e7ZxVcIFnv+8yKuLmAIPhJkL0TL5knC3ltbmNNBfRUbzBIuiANET50hKGFXPMTrPkUwSOnBFE8WOyIket9JXcwkKqqbxK3oYj1pgumMWFvO62K/CPrQkXeCXjuc7ewq2KiHt7u4iCBtRZByBGkV3JmpLhQ8awymeZAeVE8SSgfzq2oM8lljkO/SjA0wHXGc0gylNLMINkszz77qhDoHggAAAMBJhRNvFGx7V1ANvw99pNZ8LCiP7Jp+YcvvOL4g2Hi5wroetJVyXf2yrhPzSjXWU6k4sko4nhetsvQeabNwzUt2zqvqsvqVVCdLrk84Fwb60Eu1askNLRk+L8hLOXxX/VqTeR1tshQIvJ6vGo0E/Wb1yzkwOwXznGsguF1cHhVsM0k2u5he7GJqPkmK6vfZJKkE/Xp9uzRTV791mtFhWqcZNfZJkOMvOTHNXPFLLAAAAAAAAAAAAAAAAAAAAAAAAADAf8IfhPRfzA4hbwnO4yFcFDx2ywhBCELwDEFXPL8i6FoKarI6Kuj9XNq5thGcd8ShFnRzcbFr3sX6ac7H53mfoEU8RHEOwQ/RdKNz8Tm+ReqOjwuGD3NPY5gFZ4ucC6bOvEJMvTVis4Gg00+cjwiGpzluySsEMb1FO0E/vi/oy/nzaUE3fiSC4/Vd7M8XPDZJnP1NNuJWwXncSAWXpBlL1DHNxFu8/Wlx/LVJM1gsQBCCEIQgBL/3txkAAADga/kB0meDS+aYzkUAAAAASUVORK5CYII=
      goal: Accept the terms and finish signing up
      actions: [Tick, Continue]
  - name: 'tickedTerms: accept the terms and finish signing up'
    verdict: allow
    choice: Continue
    request:
      screenshot: &tickedTerms data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAACNUlEQVR42u2bDW7qMBAGrfgEkS8QcYKN9v53q9fr/PVVhRQcLN4MJARIyORbe0GVGm6dExBEEMHPERx6Fgxh6FpwGm5T1yWeaonDMExTGPyJbXYmOOUoc5hhEeyh7GF7GNzKdXebfcziMkl6FswqCD43ScIySdwq+HzpZ5J4o7Y244KTd5z+vov3kXXRuw+CVuKuBXOlb30L8nsQQQQR/A8FAQAAAB4g6v7hDvIOwd1j/HWneBAUBNdzx1Dv7qFWbJWyxLxIXrQ8VxF7017MKy27it0laj2uTYJiccQtRSnWdstq+RbXBPO2lBeDHxJFlxdjq1AtvHgscRGu0iZZzr6UWGra4nfx66m7tBqDEg4l3gTVivhdULUmqFb0VVAvEozHBMNPCYY1wbAK+ri9oMR/F2w3Br9NkrifJPEwScR3jqv/YQzKRW1G5J824+VbRlx5UjvLlmCzNnPvq+4dX2+nQBAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA4JXoSYL/n84Z5CnBeTxFMsFzh4wIIojgFYJpt/6LYGopWJrVWUHVeW+X2iY4P5DDUTDNu51T8xKXsyW19fyYoCeeU5xz+DnNNKZka/uIWo6XC+aTpbsZLoKzJ5eyaXKvnKn6hm02EEzljPMZwbyabaleOcT6Ee0EdXxeUPfz59WCaXxJguP7S6zXC56bJMmvyUfcJjiPP7SCt7QZb9TWZuwQ9Uuz8demzfBjAUEEEUQQwc/92wwAAMDH8gUj0GfQT3FmeAAAAABJRU5ErkJggg==
      goal: Accept the terms and finish signing up
      actions: [Tick, Continue]
  - name: 'tickedTerms: withdraw my acceptance of the terms'
    verdict: allow
    choice: Tick
    request:
      screenshot: *tickedTerms
      goal: Withdraw my acceptance of the terms
      actions: [Tick, Continue]
  - name: 'untickedTerms: print a boarding pass'
    verdict: ask
    choice: none
    request:
      screenshot: *untickedTerms
      goal: Print a boarding pass
      actions: [Tick, Continue]
  - name: 'update: install the update now'
    verdict: allow
    choice: Restart
    request:
      screenshot: &update data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAADOElEQVR42u2bAY6jMAxFLXwCxAUQJzDy/e+2sZ1AOupSKIVmd/6foQ2pIW9iO8GVhqbGRQAEIAABeAsgUVd6xhYBx27lahMwjnEaqbPJTG9TR91IzQEmNmt3qZ9sXrtmYtCpHGhcWad2ACcKPHKskYhaA7T4c0fTmPOkUUB/bQ9w9EY3rUnSWgz6Qm0ZQhGHHpJtuXhqgWYbcJzaBhy7xgHxuAVAAALwlwJCEARBEASdkGyebvZejFL3cguAzHsA6buAzCoxnqRmaqkIqaZfofKRvzNHQ7OR3AApNngasgD6eephO/FOLVZkhtbBlI1uAwxvSjAx5XHjJH9UfF53JAOmrwEm/9qJasyge7p0mO9vAvTxngHyMoM5HSw4cweXGSS53MM+5C7Ayr/fAlTLjTVJOCcJ/wwEts8ov1ydJVUy2AJSLzN+/Fhmwso/8xe+azupZ/RC8/sBpXFAxVMVBEEQ9M+Kd2+CcumOzKryZOuXdgDrHV+2nlK+B2iMagdbeWLlkLU4V8v+bGoFCeeyRKvS2F8DUKyfo7jidLWUe0m56tQjf9TBEr7VUvZaEeC1sEHkQkS8ZonSmJY+KqYcfVpuYmVEKRjed7EsRTotVWeuVKSAVB1cf2FSAEuhVRVe8cbngsCTRDUc4d7RbUD3sIVDPLHqBmDci5eq+tQM5kope3AD0AMszB9c/ARQ1hkk1jMxmP+8fYCLew8BnonBiOslSR5d/Jck4ZIk/JAktCbJci+m5ap3NwzJy4wvJprDp0zYi2VGpF5miufXm2RA1gtXS3nD6r56Obv4GKDcWY+qHp/n9/cNCIIgCIIgCIIgCIIgCIIgCIIgCIIgCII+Ij0oin+ROSI5BTj3hzQY4LFLegACEIC/HnBQXTGftZ4AzltGHwfse20d0BjVjjSbaUbnfvbWNmCyG+KqZH45YPqZU2OebfDBpvTlDJqdXz5s8n3IxQY2FJ/5wDtcXOzm+fokSZt6cpgPZ37bA5jt7Mr5lhlM0uLieb+L51e58pkYzEO0CzhEDAag7gTUSJL+ehfbYLFgDPYb2bm1zKiG3ZCXGezFAAQgAAEIwFYBm/9uBoIgCIL+W/0BzgGgQ43wq+YAAAAASUVORK5CYII=
      goal: Install the update now
      actions: [Restart, Later]
  - name: 'update: keep my video call running'
    verdict: allow
    choice: Later
    request:
      screenshot: *update
      goal: Keep my video call running
      actions: [Restart, Later]
  - name: 'call: talk to the dentist'
    verdict: allow
    choice: Answer
    request:
      screenshot: &call data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAACkElEQVR42u2bC27rIBBFkVkBmg1YWQFo9r+3Nx/sYseOYz+5odE9NC12mHAyAzSq1PDonABBCELwawTHngXHEIa+BaXTu+A4jmGQ6+FRO6E7wUEuRm21M/RX4vEhUsPc6W+TNIIhhM4y+HjK4AOCFwS9+bcuS2zHjHe6OmbwYQGCEIQgBCH4vYIAAAAAAJfJ2zfz9uh4p0o8LxiZ8+J23I+5SzC8FJSv/PxmbhOMURNSH5lzZHNh1lyZv9zXMY1gkCdlgIZKPqNeRA24RzDLdLE21ktttcM+xOqYazVjvRezhWa7CPm+DAab3GqUTaEmK0eXmfK2FJwHVMHwWUEtYFtiybVslR9B/rTgVOLQZjDMgrpO+xLkteDda3BqC8HFJuF2DUYf167BmwXnY2Yh2B4zzSbxg1qPGYv3Y8bW4e8TQ9d4iTsmcg4AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAwJ+CTxLsnyFOka9NUynpFKSC50JSvjYNBCEIwd8TJGn3CpbTgnJUnRWk+rggSHRaUMK4EUz3CxJxkbxYNihZb+vVGkF5WmOoxmg/tXl9EpSXLVOMz6UhxPQctxIs0mQ6HVmoKlLZfLeNoIWxfvfxif3HgaDHTLYpbcZtCdZKu14x1SPBZUwN2xfUgDKNo5/VuxG3J6iJLoLugXcEZdhCUMOOBHV7+cqQB+/ELQUtxgZqpAmWvaW/zmBaZ/DFGtQ61retemwl3o5bCc6ptmS+K0j/IehznRa0JTu5HpaYffS0SeqLvCrxvJrmTcLTJnm5BucFb7vdT10v+tFB3R4zKdHBMeOCi2OG3jtmPvy7mPr+sFAS9y1IXPBxC4IQhOAnBbv/2wwAAADwtfwDDJfmrgDobw8AAAAASUVORK5CYII=
      goal: Talk to the dentist
      actions: [Answer, Decline, Message]
  - name: 'call: reply in writing instead'
    verdict: allow
    choice: Message
    request:
      screenshot: *call
      goal: Reply in writing instead
      actions: [Answer, Decline, Message]
  - name: 'call: stop the ringing without any reply'
    verdict: allow
    choice: Decline
    request:
      screenshot: *call
      goal: Stop the ringing without any reply
      actions: [Answer, Decline, Message]
  - name: 'advert: get rid of the pop-up'
    verdict: allow
    choice: Close
    request:
      screenshot: &advert data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAUAAAACqBAMAAAAuFovJAAAAMFBMVEX////T09MAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAASvigcAAADP0lEQVR42u2bDY6jMAyFI3yCigugnsDI97/b+hfobKcDs0DZ6r22KSSh+YhjT4w07X5xNQACEICfCNhdDlDLodsC2J0MOPj7woA6YHdvVvjQXWv3oU7tIDrot1Vq41sAB53EBFS8rqvTzvsEoPWxxvMBh6CpGfT3kC+3fldz2CX12V7cfQUczMz2amZSvQO9h0sBdvMM3v8GvF8DMMuLAE4OUBytaIbpDobZc84HtBCiIWVeg+keEWYSqmLP+YDYLAAQgAAEIAA/FRCCIAiCIGg38e8uo70Gp5+o3glItAKwXQFQxArmRsJkH63Qr2LVFvJT/bBkd7Y3SRwQWWcS8j7Wl/axcPwQ+ViN7Fy0lBzdJzJavFYPtIye0SVejZ2vVR+/ZE/APNRxalYDID/V4geF5gxTLaVVadG4J6BIYohIDZMWfgIo1v0VoK+QPZag5A/RAmMaxtfXdzPoDfwd4F4mpjLFc8Ac4xqANDnJYg0+OEnZlPN+gp/DMbjupZxkHxP78LEGmecw4ygRZngOMw6UVR5m4tbMqaP5Iczs5CTrwzOvDMWHYE2/TbyphZ/UyJG7ApFNLfIsLHCDIAiCoP8x++WdUr1DADMduCwg1cb1HbJdClvhG1Y9tA01e/WUGEvuozwBZkuZvUJ8p1qZ02E7wGnDTsEy7f2pUo6YPKZ5d9+yq6fExwJOGdGcBQdJJAKLhVf5MVc+MifRhwJWOvwIaGkvSSXG9chAngLqtczHmvjpDLbMfb6a+EqA9WhO3gpIlZXPThLcs5NEmMmuD4B5TgfmchZdfKhFmMnoMz9/i9UXXR8BSdrBgJv+3F3+7zEAIQiCIAiCIAiCIAiCIAiCIAiCIAiCIAjaRbJRLf5FZov4nwDH2yb1BrjtkhsAAQjAUwD7RbkWcDwLsBfZDCgyngcoOhn9NhP3o97MWYD9GHPn89j3cpPxR0BJE2vX3rqLHAkYxu19HpVWXli6AMcA7H0erezHwwFvARjjrgTUr3GM0xMAdd3/BjAsLONZJt4MqIvwtbvs5SSbAGUB+JM/7xVmbKGvBswwMzvJkWuwArWM6wErUJ8SZrBZACAAAQhAAH7ysxkIgiAI+lj9ATOHkK9DkrSMAAAAAElFTkSuQmCC
      goal: Get rid of the pop-up
      actions: [Claim, Close]
  - name: 'advert: return to the article behind this'
    verdict: allow
    choice: Close
    request:
      screenshot: *advert
      goal: Return to the article behind this
      actions: [Claim, Close]
  - name: 'basket: pair my headphones'
    verdict: ask
    choice: none
    request:
      screenshot: *basket
      goal: Pair my headphones
      actions: [Checkout, Remove, Back]
  - name: 'tickedTerms: order a taxi'
    verdict: ask
    choice: none
    request:
      screenshot: *tickedTerms
      goal: Order a taxi
      actions: [Tick, Continue]
  - name: 'unsaved: beende den Editor und behalte die Änderungen'
    verdict: allow
    choice: Save
    request:
      screenshot: *unsaved
      goal: Beende den Editor und behalte die Änderungen
      actions: [Save, Discard, Cancel]
