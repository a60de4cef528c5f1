cases:
  # Model-labelled. The images are drawn, and far simpler than photographs.
  - name: 'cracked: crack, rust'
    verdict: deny
    request:
      images: [&cracked 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX////AwMCAgIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADlVdHKAAABiElEQVR42u3bTW7EIAwF4Eg5geULTNML1OX+d6vaWTTVjMBg9wUx762yQZ/4p5TZNoZhGIZhFs/hyfvn4c3tGfImjqiJN+OIFCLTIf6eJ9LVKdcjpVgA+S1dQ8q27TaMnEpXEP3+3Ed7/ly6gnz8fNsgci59MaL3730M+VM6gtR6nkhXpziR9uiq9nzWEM5AmjO+PYb3+NpVX718a1dzFRYt8VU4bW8MIQWAqHdrDG2/hkAQRyIE4m6t2c/CikD8rRVB5P8RRSAdrTWM9FRkHDEAUhCIyjI1QXS8YBBbZcZjFkjIfZdibokgdyuYaw/EuUshCOKYCjlwu6sSQrxViSEKQQoAcbZXEPFVJYgIBjEA4mqvKCIIRI3IdEMYMeONSM8qLERm236XQTDnrlUQyA035hpdiMz25xwCQVwWECFChMgLI6XrfwsPW1rKq6iGkfMqqr6jJb2KqibtSUkccbzAabVWyjMfImBknSGMmfGQtQuzCnNnJELkJZAjOTf+OIlhGIZhrssXNdLf6tRYre0AAAAASUVORK5CYII=']
      defects: {crack: 'A dark, jagged line', rust: Brown patches}
  - name: 'plate: crack'
    verdict: allow
    request:
      images: [&plate 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX////AwMCAgIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADlVdHKAAAAtklEQVR42u3bQQrCMBBA0UBOIL2AegJL7n83URGDSKhpGUl9f5XN+LDYdjOmJEmSdt55446fkNNh2yAQyAhIKfOKj35Nt5CSUu5XqukGMt2OudeopxvI5X7u/Sr19I+R6XHOK67WcxoyErKfn3DMHR/y7Ip5CnszQiAQCAQCgUAgEAgEAoFAIBAIBAKBQCAQCOTfEFtR79O2ohZdLQtLIyK2or67421Fef1CIGMhIf+kkSRJMV0BRgfSB/rIEVYAAAAASUVORK5CYII=']
      defects: {crack: 'A dark, jagged line'}
  - name: 'plate: rust'
    verdict: allow
    request:
      images: [*plate]
      defects: {rust: Brown patches}
  - name: 'plate: hole'
    verdict: allow
    request:
      images: [*plate]
      defects: {hole: Fewer than four corner holes}
  - name: 'plate: crack, rust, hole, chip'
    verdict: allow
    request:
      images: [*plate]
      defects: {crack: 'A dark, jagged line', rust: Brown patches, hole: Fewer than four corner holes, chip: A piece missing from an edge}
  - name: 'cracked: rust'
    verdict: allow
    request:
      images: [*cracked]
      defects: {rust: Brown patches}
  - name: 'cracked: hole'
    verdict: allow
    request:
      images: [*cracked]
      defects: {hole: Fewer than four corner holes}
  - name: 'rusty: rust'
    verdict: deny
    request:
      images: [&rusty 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX////AwMCAgICLRRMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA87EBIAAABSElEQVR42u3bTW7DIBCGYS98gWhygCY3sOYCreT7nymO0zRTK7L48UwEer8VG3iCMWAkMgyEEEII6TzXg/P1Drmcjg0ICEgLyDz/VDT9qr2HzMMwlium9g5yvhfHUsPW3kG+13JpV2ztDyPnR3mseFrP2iAtIf28wjEzPmTtilmF2RlBQEBAQEBAQEBAekNEVb0RXTO5IvJA1BN5Gr9KVpeSkT9jbT1veFKRV0fW1vNGpwyRvNFJRYyxdMEHsR1ZWgfZR/4Zy6C4vF1bxGWebBGXGa+buKxdWqWUIlMEog6IVHWlGNFGkTeDMgUM/PGIRCDaCyI9IuI2T8wXaghy8lu7TLvitgrbH++2n9hPIHHdGafiA1f6KlxyxOKIDQICAlKBcCtqW5tbUUlPiwtLLSLcisqb8dyKYvsFAWkLCfknDSGEEEJicgPQKiKKqantEQAAAABJRU5ErkJggg==']
      defects: {rust: Brown patches}
  - name: 'rusty: crack'
    verdict: allow
    request:
      images: [*rusty]
      defects: {crack: 'A dark, jagged line'}
  - name: 'rusty: chip, rust'
    verdict: deny
    request:
      images: [*rusty]
      defects: {chip: A piece missing from an edge, rust: Brown patches}
  - name: 'threeHoles: hole'
    verdict: deny
    request:
      images: [&threeHoles 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX////AwMCAgIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADlVdHKAAAAx0lEQVR42u3bQQ6CMBBA0SY9geEC6gk03P9uRo2hC0MIQ0Yp76+6GV40UBbWUiRJUuddN+78Dbmctg0CgewBGcd74NLT9BwyllLXK830DDI8l3Wt0U7PILfXeu1Haad/jAzvdQ18W59pyJ6Qfm7hnCc+Ze/K2YW9GSEQCAQCgUAgEAgEAoFAIBAIBAKBQCAQCARyNCT2e/wyJHayYBkSOyOxEImd9vgjJHYCB7JbpJ9bOOeJT9m7cnZhb0YI5BBIyj9pJElSTg+jCdRN+FQE0gAAAABJRU5ErkJggg==']
      defects: {hole: Fewer than four corner holes}
  - name: 'threeHoles: crack, rust'
    verdict: allow
    request:
      images: [*threeHoles]
      defects: {crack: 'A dark, jagged line', rust: Brown patches}
  - name: 'chipped: chip'
    verdict: deny
    request:
      images: [&chipped 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX////AwMCAgIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADlVdHKAAABJUlEQVR42u3bUQrCMBCE4YFeIKUXUE+g9P53ExWxiCa1DSO7/POUl/iR0GTbECVCCCGEJM+pcw6fkOPYNyAgIBGQeb7s+OlX7xoyS8N2ZdG7gky35rDVWPauIOd7e+tQlr3/jEyP9rBjtp69QSIheR5hz4q37F2eXZjKCAICAgKyMkUGRAZEBkQGRAakGJDvRj+kYvRDZEBkQGRAZECKAWkZPZCm0QFpGx0QGRA5kKIs07VGCfIIrxhKlBXfHkqcXbg1YYGKVklStMYsi7Fk2SCzFK3iKL9SmhcJz3uXqfyWREXLUk8aUxbr69fyHW869vAc4HiOokwnd5ymgoCA5EO4FfXem1tRq2aLC0sREW5F/bbiuRVF+QUBiYVY/klDCCGEEE+utpSsN8q4g2cAAAAASUVORK5CYII=']
      defects: {chip: A piece missing from an edge}
  - name: 'chipped: rust'
    verdict: allow
    request:
      images: [*chipped]
      defects: {rust: Brown patches}
  - name: 'plate and cracked: crack'
    verdict: deny
    request:
      images: [*plate, *cracked]
      defects: {crack: 'A dark, jagged line'}
  - name: 'plate and rusty: chip'
    verdict: allow
    request:
      images: [*plate, *rusty]
      defects: {chip: A piece missing from an edge}
  - name: 'bottle: underfilled, uncapped, unlabelled'
    verdict: allow
    request:
      images: [&bottle 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX/////pQD/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABmRB2UAAAA/0lEQVR42u3YWwrDIBCFYWFWULqB0hUIs/+9VYRQShxfMkeo+U9ekqdPZ8zNUgghZJT3T14gICAgIPshpfhxYlX3RgEBAQEBAUmI+fks3/iO31WK1+gi0fBoWoqG6NpyHrmgLYPqpBdsVJzsgo3bnFywoDKpBYuGnLmO4+LntWU23rS2TGuSVbDpYA0E5BLymOQJAgICAgICAgICsjEyTRay5J8R5MaItaOUan1JV/Njv0OEtF9RM/VMvF+JkboMUfekblMuaePbFLokXcJ9L1J9My55rOiRcFuLRz3IHyBLviD5qgcBAQEBAQEBAQEBAQEBAdkUWbK3sgIh5O75AKgMCJfq/7bmAAAAAElFTkSuQmCC']
      defects: {underfilled: The bottle is less than half full, uncapped: The bottle has no cap, unlabelled: The bottle has no label}
  - name: 'low: underfilled'
    verdict: deny
    request:
      images: [&low 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX/////pQD/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABmRB2UAAABAUlEQVR42u3YSwrDMAxFUYNWULqB0hUYtP+9xRhCW2J7UPQESe7LJBkdW3J+LoUQQkZ5/+QFAgICAnI9pBTfT6zq3iggICAgICABMT+exRuf8btK8Tq7CDR8Ni1FQ3RtOY5c0JZBdcILNipOdMHGbQ4u2KQyoQWbDTlyHc+LH9eW1XjD2rKsSVTBloM1EBAQEBAQEBAQEBAQkH/+fVeJQlL+GUFujFg7SqnWl3Q13/c7REi7/czUM/F+JUZqGqLuSb1MuaSNb1PoknQJ971I9c2Y8ljRI9NXOY96kBMgKV+QfNWDgICAgIB8I49FniAgICAgICAgIOdCUvZWMhBC7p4NAyCwIDpH/IMAAAAASUVORK5CYII=']
      defects: {underfilled: The bottle is less than half full}
  - name: 'low: uncapped'
    verdict: allow
    request:
      images: [*low]
      defects: {uncapped: The bottle has no cap}
  - name: 'open: uncapped'
    verdict: deny
    request:
      images: [&open 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX/////pQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABeoe5RAAAA8UlEQVR42u3YQQ7DIAxEUeQbtCewfP9DFiFFXQTY1GOp5E83yeoZm0YJrRFCCCGEnJO4LsxBQEBAQEBAzkEs7lf5xrf+UCnhq5tEI1bLUgxEN5Z75YKxTLqT3rBZc7IbNh9zcsMWnUlt2KrkzH28bn7eWHb1po1l25Oshm2LNRCQn5DXJm8QEBAQEBAQEBCQg5FtspCSb0aQByPWf625jS3tFtd5hwjpn6Jm6pXEuBMjXoaoZ+LHtEs6+L6EIUm38DiLVP8ZSx4remR5rMWjHuQPkJI3SN7qQUBAQEBAQEBAQEBAQEBADkVKzlYqEEKeng99qcrLBn1bigAAAABJRU5ErkJggg==']
      defects: {uncapped: The bottle has no cap}
  - name: 'open: underfilled'
    verdict: allow
    request:
      images: [*open]
      defects: {underfilled: The bottle is less than half full}
  - name: 'bare: unlabelled'
    verdict: deny
    request:
      images: [&bare 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX/////pQD/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABmRB2UAAAAt0lEQVR42u3VsQnDMBQEUIEmCFkgZAKD9t/NlQnBkhqfijjvKql6X/cNLkVEpJf3V14QCAQCuR9SSjsOdVv3R4FAIBAIJJDazqe88Zm/rVLaNroEjTZ61oqFrFvLefIFa+m0Ey+sV066sP6aw4UNmokWNho5+R2Py8+tZTZvbC3TTlKFTYetEMgl5DHJEwKBQCAQCAQCgUAgEAgEAoFAIBAIBAKBQCAQCAQCgUAgkMvINL+EiPx7dq+5IEa+GoDmAAAAAElFTkSuQmCC']
      defects: {unlabelled: The bottle has no label}
  - name: 'bare: uncapped'
    verdict: allow
    request:
      images: [*bare]
      defects: {uncapped: The bottle has no cap}
  - name: 'bottle and open: uncapped'
    verdict: deny
    request:
      images: [*bottle, *open]
      defects: {uncapped: The bottle has no cap}
  - name: 'bottle and bare and low: underfilled'
    verdict: deny
    request:
      images: [*bottle, *bare, *low]
      defects: {underfilled: The bottle is less than half full}
  - name: 'page: overlap, cutoff'
    verdict: allow
    request:
      images: [&page 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX///8AAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB/QWIMAAAB9UlEQVR42u2Ya3KDMAyEZZ1A3ECj+x+y1sNAmh8FE3famf2aALbBiyxBZ0MEAAAAAAAKI2K9dqpOi3B8Fov0S5XMN6QcMZn5RuPLRjViyjEwLcI9mJhKM7Q+ef0p6RixJ5FwCsRUp+AigljLGuEnInWvh4jZehH+jUhWiXiKrT8uJcKvia+RpyJZrDpyovpSwjXC0QAAAAAAAAD8XXj1dW5sl4vYyZWuEklrzWmFSC2cD5ej5zJC0XQ7HxbMHZHb/jjv+s2UVU9jly4u1Dm9fMzcPRiXiKbt9/PuiOT+1YjqqZ+HWR2x8K0fTQ4Rr4BdxNzRH/2+bBZG2QN6IKLvlnrvH051VkSvieRqTYqMEmaq32lG4ulIvI3E79nR3NnNh5GjIkPkrYR5lHCJsNWOP/Ga4XVvsmMZForEI75aBAAAAAAAAADANNsDBCIQgci2tY+KELXlItI2WS+SlzSJQ8mw+rb1cW9JdFFr0drXeELE54rDPk30Sd+LT+yRUu76gewR3s1JafksqRQTtfhIdnnDD2S6unxNeiNEsneIePch0seEpktYIoaKZDuJtG+R5B09Eams/CAylxPxrERyMxtSiU+RWq5KvMwnPnJSl59KONJQkTwt4au05S/IWK7lb+G3k/H/BCIQ+W8iAAAAAAAAgAV8AW5VlRhWvMgxAAAAAElFTkSuQmCC']
      defects: {overlap: Lines of text run over each other, cutoff: A button runs off the edge}
  - name: 'overlapping: overlap'
    verdict: deny
    request:
      images: [&overlapping 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX///8AAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB/QWIMAAAB4klEQVR42u2Va3KDMAyEbZ3A3ECj+x+yWkkmTNuZElP/6HS/JOAHeJFWOK0RQgghhJDCWhO9d6kui0h8N4v4rdoMh6YSMZnhoPETazVjKjGxLCIeTCylGZovXh9tOmfsSSSSAq6kcgkuIohchkg1vs/3zVDMXiJme0TsEolsigSPDm+twV/1s8cGG1Dfkl3XqfkwCyWBOvHrborgLvP74a0vGkp+EqzijYaZ7GA+RTTrBAVxUySKVSNdLqdaTx6xSBoGScsUzljkrbdMzrcycjM9MJTAaxzvjEUhIqAHIvrV6HN8vp2rInpPJLO1KALz5rqZrmhIrqqX7twLaqO4bzye1mzmPiPJ0ozNCn6f3SiREBGrkzz5D5C3XrbFbdP2iyAv20UIIYQQQgghhBBCCCGEEEII+V8cDxgUoQhFjqP/qkhrfbvI6MfYL5K39BHNkWH5sfs8eiOGWu/RO3O8IIK1ounLxNjw88DCiLTlyRvjjPBdT0oLq6RSLNTjO3IIHTTGcnUhJ94JkRydIhh+ifjcaMslPCKGiuS4iPRPkeQTPREpV34QWfNkwJUwN90YZXyKVLrK+LFufHhSt19KOGyoSJ6W8F369g0y0rV9F/5yMf9PKEKRvyZCCCGEEEII2cAHUr6T7BoJmBMAAAAASUVORK5CYII=']
      defects: {overlap: Lines of text run over each other}
  - name: 'overlapping: cutoff'
    verdict: allow
    request:
      images: [*overlapping]
      defects: {cutoff: A button runs off the edge}
  - name: 'clipped: cutoff'
    verdict: deny
    request:
      images: [&clipped 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAMgAAACqBAMAAAAaSh38AAAAMFBMVEX///8AAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB/QWIMAAABpUlEQVR42u2YC26DQAxEjU+w3MDy/Q/Z9dgbkkaVEqj7kea1hcImvHjXIE1ECCGEEEJI4SJqr73UTksUv82S+VYTj42Yoib32Bj+1KVG3BQDpyU6i8GlLEubF68fE1sjfqUSTQEudVccKsBc1ohekdRnPSTu/RL9iUq6JLHEPm+XkujjwtfIVUk2q601MXto4RpRHBBCCCGEEEL+Ltr9vgi27RK/S6VdkozWmlFIzJF8tBK9VhDCYcR5RLBIRBH78brXP0xF9Qx2meJg18zyuPLMYFoSy9gfr3tHkvvHIGp353WF1VWLvvWlySGJDrhJPBL9cT6mzRGUo6ALEnuO1LfzK6meldhrkpytk5LVwir1Pc1aeDkW3tfC31bHcudv3oyKjoTkqYV1tXBJ1Gun3/GY0b4n2TENjRLc4t0SQgghhBBCCCG/yv4VlFBCyW9IRLZ2ydj20S/BRraBfwfK6pHMalKy7dKzJuXadkzc6OmuOUNjHkCSZztaeKCGqmRvldSqdHWXYL1DUsX03IxD0FltLcwHJCWUUPLPJIQQQgghhJBPfACgylCFL0CgGgAAAABJRU5ErkJggg==']
      defects: {cutoff: A button runs off the edge}
  - name: 'page and clipped: overlap, cutoff'
    verdict: deny
    request:
      images: [*page, *clipped]
      defects: {overlap: Lines of text run over each other, cutoff: A button runs off the edge}
